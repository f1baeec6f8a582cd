"""Essays that share their wording: copies, and templates that several students fill in."""

from entrelinhas.queries.grading import kin
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.essays.names import Named, find_collection
from entrelinhas.workspace.essays.selection import find_selection
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
MOST_COMPARED_AT_ONCE = 5000


def copies(session: Session, collection: str | None = None, limit: int | None = None) -> Rows:
    """List the pairs of essays that share much of their wording, the closest first."""
    session.note_backlog("grade")
    rows = kin.copies(session.connection, find_collection(session, collection), row_limit(limit))
    is_named = all(row["student"] and row["other_student"] for row in rows.records())
    name = "student" if is_named else "source_key"
    return brief(rows, f"essay_id {name} other_essay_id other_{name} share")


def templates(
    session: Session,
    assignment: Named | None = None,
    class_name: Named | None = None,
    school: str | None = None,
    limit: int | None = None,
) -> Rows:
    """List the essays that are largely a template which at least three other students use."""
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    session.note_backlog("grade")
    session.catch_up("copies")
    return kin.templates(session.connection, selection, row_limit(limit))


def compare_if_quick(session: Session) -> None:
    """For lists that only mention copies. Comparing a whole network's essays is left to `work`."""
    if session.runner.is_quiet:
        return
    if not scalar(session.connection, SQL["has_more"], most=MOST_COMPARED_AT_ONCE):
        session.catch_up("copies")
