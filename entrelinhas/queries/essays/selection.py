"""Which essays are meant. Lists, the queue, reports, sheets and spreadsheets all choose them this way."""

from typing import Any, NamedTuple

from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Selection(NamedTuple):
    """An essay must meet every field that is set. With none set, every essay does."""

    assignment_id: int | None = None
    class_id: int | None = None
    school: str | None = None
    student_id: int | None = None
    collection: str | None = None
    class_name: str | None = None
    """Every class of exactly this name, whatever its school or year."""
    search: str | None = None
    """A part of the student's name, folded."""
    review: bool = False
    unnamed: bool = False

    @property
    def of_students(self) -> "Selection":
        """The part of it that also applies to a student who has written nothing."""
        return Selection(self.assignment_id, self.class_id, self.school, self.student_id, search=self.search)

    @property
    def has_sheets(self) -> bool:
        """Whether it is narrow enough to be printed and handed out."""
        return any((self.assignment_id, self.class_id, self.class_name, self.student_id))

    @property
    def given(self) -> dict[str, Any]:
        """The fields that are set, as an address has them."""
        return {
            name: value for name, value in self._asdict().items() if value is not None and value is not False
        }

    def narrow(self, query: str) -> str:
        """Puts the conditions in place of `{selected}`, where `e` is a row of `essays` or `standings`.

        Only those that are set go in, so that Postgres can plan each choice on its own index. The
        query's parameters are `_asdict()`.
        """
        return query.replace("{selected}", " AND ".join(SQL[name] for name in self.given) or "true")


EVERY_ESSAY = Selection()
