"""The essays that a command's options choose."""

from entrelinhas.queries.selection import Selection
from entrelinhas.workspace.essays.names import find_assignment, find_class
from entrelinhas.workspace.session import Session


def find_selection(
    session: Session,
    assignment: int | str | None = None,
    class_name: str | None = None,
    school: str | None = None,
) -> Selection:
    return Selection(
        find_assignment(session, assignment) if assignment else None,
        find_class(session, class_name, school) if class_name else None,
        None if class_name else school,
    )
