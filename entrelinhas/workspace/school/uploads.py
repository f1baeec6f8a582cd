"""Uploads: what one would do before it is stored, and those that were."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.school.upload import Entry
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.school.uploads import Candidate, PlacedEssay, UploadRow, placed_essays, upload_rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.school.changing import changing
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.ingest.essays.loader import EssayLoader
    from entrelinhas.ingest.finding import Given

SQL = Statements(__file__)


class Line(NamedTuple):
    """One essay of a preview. A student or a class that the upload would add has no id."""

    entry: Entry
    student: str | None = None
    student_id: int | None = None
    class_name: str | None = None
    class_id: int | None = None
    prompt_title: str | None = None
    day: date | None = None
    doubt: str | None = None
    candidates: list[Candidate] | None = None
    is_second: bool = False
    """Its student has another essay in this assignment."""
    follows_a_grade: bool = False
    """A person has graded the text that it replaces or rewrites, and nobody has graded it."""

    @property
    def needs_a_look(self) -> bool:
        return not (self.is_plain and self.student)

    @property
    def is_plain(self) -> bool:
        """Whether storing it takes no decision."""
        state = self.entry.state
        is_simple = state in ("unchanged", "updated") or (state == "new" and not self.is_second)
        return bool(is_simple and self.prompt_title and not self.doubt)


class Preview(NamedTuple):
    outcome: Outcome
    lines: list[Line]

    def as_rows(self) -> Rows:
        shown = ("student", "class_name", "prompt_title", "doubt")
        values = [
            (
                line.entry.place,
                line.entry.state,
                *(getattr(line, name) for name in shown),
                line.entry.written_name,
                line.entry.opening,
            )
            for line in self.lines
        ]
        rows = Rows(["place", "state", *shown, "written_name", "opening"], values)
        return brief(rows, "student class_name state doubt opening place", if_filled="class_name doubt")


def uploads_list(session: Session) -> Rows:
    """List the uploads, the latest first, each with its first essay's file, class and theme."""
    rows = Rows.of(UploadRow, upload_rows(session.connection))
    return brief(rows, "upload_id created_at essays prompt_title class_name", "class_name")


def note_problems(session: Session, upload_id: int, problems: list[str]) -> None:
    """Keeps what a page said of an upload, which a command would have printed."""
    session.connection.execute(SQL["note_problems"], {"upload_id": upload_id, "problems": problems})


def preview(session: Session, loader: "EssayLoader", files: "Iterable[Given]") -> Preview:
    """Loads the files and takes it all back, so that what is shown is what would be stored."""
    loader.upload.choices = loader.upload.choices or {}
    with session.connection.transaction(force_rollback=True), changing(session) as connection:
        last = connection.execute(SQL["last_ids"]).fetchall()[0]
        outcome = loader.load(connection, files)
        ids = [each.essay_id for each in outcome.entries if each.essay_id]
        placed = {each.essay_id: each for each in placed_essays(connection, ids)}
    lines = [
        _line(each, placed[each.essay_id], last.student_id, last.class_id) if each.essay_id else Line(each)
        for each in outcome.entries
    ]
    return Preview(outcome, lines)


def _line(entry: Entry, essay: PlacedEssay, last_student_id: int, last_class_id: int) -> Line:
    """Ids past the last ones were taken back with the load."""
    line = Line(entry, *(getattr(essay, name) for name in Line._fields[1:]))
    return line._replace(
        student_id=line.student_id if (line.student_id or 0) <= last_student_id else None,
        class_id=line.class_id if (line.class_id or 0) <= last_class_id else None,
        candidates=[each for each in line.candidates or () if each["student_id"] <= last_student_id],
    )
