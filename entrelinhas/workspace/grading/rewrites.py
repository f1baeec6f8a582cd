"""Rewrites and their drafts."""

from typing import NamedTuple

from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.errors import InputError
from entrelinhas.queries import essays
from entrelinhas.queries.grading import kin
from entrelinhas.queries.grading.kin import Link, Relative
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.explanation import LANGUAGES
from entrelinhas.reports.grading.comparison import Comparison, compare
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.gradebook.selecting import find_selection
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
CHANGES = [f"{name}_change" for name in (*COMPETENCES, "total")]
COLUMNS = [*Link._fields, "student", *CHANGES, "errors_mended", "errors_left", "errors_new"]


class Pair(NamedTuple):
    earlier: Relative
    later: Relative
    texts: Comparison

    @property
    def changes(self) -> list[int | None]:
        """In each competence and in the total, where both essays have a mark."""
        marks = zip(self.earlier.marks, self.later.marks, strict=True)
        return [None if old is None or new is None else new - old for old, new in marks]


def pair(connection: Connection, earlier_id: int, later_id: int, language: str = "pt") -> Pair:
    earlier, later = kin.relative(connection, earlier_id), kin.relative(connection, later_id)
    texts = compare(essays.essay(connection, earlier_id), essays.essay(connection, later_id), language)
    return Pair(earlier, later, texts)


def rewrites_list(
    session: Session,
    assignment: int | str | None = None,
    class_name: str | None = None,
    school: str | None = None,
) -> Rows:
    """List the rewrites, with the change in each competence and the errors mended since their drafts."""
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    session.note_backlog("grade")
    return summary(session.connection, kin.rewrites(session.connection, selection))


def rewrites_errors(session: Session, essay_id: int, language: str = "pt") -> Rows:
    """Show which of its draft's errors a rewrite mended, which are left, and which are new."""
    connection, language = session.connection, resolve(language, LANGUAGES, "language")
    if not (link := kin.draft(connection, kin.relative(connection, int(essay_id)).essay_id)):
        raise InputError(f"Essay {essay_id} is not a rewrite. `entrelinhas rewrites link` names its draft.")
    texts = pair(connection, link.draft_id, link.essay_id, language).texts
    states = {"mended": texts.mended, "left": texts.left, "new": texts.new}
    return Rows(
        ["state", "kind", "change", "context"],
        [
            (state, each.mark.kind, each.change, each.context)
            for state, found in states.items()
            for each in found
        ],
    )


def rewrites_link(session: Session, essay_id: int, draft_id: int) -> Rows:
    """Say which draft an essay rewrites."""
    connection = session.connection
    essay, draft = (kin.relative(connection, int(id_)) for id_ in (essay_id, draft_id))
    if len({essay.student_id, draft.student_id} - {None}) > 1:
        raise InputError(Message("These essays are by different students. Correct the student first."))
    with connection.transaction():
        connection.execute(SQL["hold"])
        ids = {"essay_id": essay.essay_id, "draft_id": draft.essay_id}
        if connection.execute(SQL["descends"], ids).fetchone():
            raise InputError(Message("An essay cannot be a rewrite of itself, or of its own rewrite."))
        connection.execute(SQL["link"], ids)
    return summary(connection, [Link(essay.essay_id, draft.essay_id, is_guess=False)])


def rewrites_unlink(session: Session, essay_id: int) -> Rows:
    """Say that an essay is not a rewrite, though the student has an earlier one on its theme."""
    essay_id = kin.relative(session.connection, int(essay_id)).essay_id
    session.connection.execute(SQL["link"], {"essay_id": essay_id, "draft_id": None})
    return Rows.one(essay_id=essay_id, draft_id=None)


def summary(connection: Connection, links: list[Link]) -> Rows:
    rows = []
    for link in links:
        found = pair(connection, link.draft_id, link.essay_id)
        errors = map(len, (found.texts.mended, found.texts.left, found.texts.new))
        rows.append((*link, found.later.student, *found.changes, *errors))
    return Rows(COLUMNS, rows)
