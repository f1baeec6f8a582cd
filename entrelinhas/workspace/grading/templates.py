"""Essays that fill in a template which other students use too."""

from entrelinhas.queries.grading import kin
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.gradebook.selecting import find_selection
from entrelinhas.workspace.session import Session


def templates(
    session: Session,
    assignment: int | str | None = None,
    class_name: str | None = None,
    school: str | None = None,
) -> Rows:
    """List the essays that are largely a template which at least three other students use."""
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    session.note_backlog("grade")
    session.catch_up("copies")
    return kin.templates(session.connection, selection)
