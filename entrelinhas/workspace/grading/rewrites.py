"""Rewrites and their drafts."""

from typing import NamedTuple

from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.errors import InputError
from entrelinhas.queries.essays.graded import marked_essay
from entrelinhas.queries.grading import kin
from entrelinhas.queries.grading.kin import Link, Relative
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.reports.essays.wording import LANGUAGES
from entrelinhas.reports.grading.comparison import Comparison, compare
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import resolve, row_limit
from entrelinhas.workspace.essays.names import Named
from entrelinhas.workspace.essays.selection import find_selection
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
    return _pair(
        connection, kin.relative(connection, earlier_id), kin.relative(connection, later_id), language
    )


def _pair(connection: Connection, earlier: Relative, later: Relative, language: str = "pt") -> Pair:
    old, new = (marked_essay(connection, each.essay_id) for each in (earlier, later))
    return Pair(earlier, later, compare(old, new, language))


def rewrites_list(
    session: Session,
    assignment: Named | None = None,
    class_name: Named | None = None,
    school: str | None = None,
    limit: int | None = None,
) -> Rows:
    """List the rewrites, with the change in each competence and the errors mended since their drafts."""
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    session.note_backlog("grade")
    return _summary(session.connection, kin.rewrites(session.connection, selection, row_limit(limit)))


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
    return _summary(connection, [Link(essay.essay_id, draft.essay_id, is_guess=False)])


def rewrites_unlink(session: Session, essay_id: int) -> Rows:
    """Say that an essay is not a rewrite, though the student has an earlier one on its theme."""
    essay_id = kin.relative(session.connection, int(essay_id)).essay_id
    session.connection.execute(SQL["link"], {"essay_id": essay_id, "draft_id": None})
    return Rows.one(essay_id=essay_id, draft_id=None)


def _summary(connection: Connection, links: list[Link]) -> Rows:
    ids = [id_ for link in links for id_ in (link.draft_id, link.essay_id)]
    essays, rows = {each.essay_id: each for each in kin.relatives(connection, ids)}, []
    for link in links:
        found = _pair(connection, essays[link.draft_id], essays[link.essay_id])
        errors = map(len, (found.texts.mended, found.texts.left, found.texts.new))
        rows.append((*link, found.later.student, *found.changes, *errors))
    return brief(
        Rows(COLUMNS, rows),
        "essay_id student total_change errors_mended errors_left errors_new",
        "student",
    )
