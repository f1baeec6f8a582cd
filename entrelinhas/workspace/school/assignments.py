"""Setting assignments, and correcting them."""

from collections.abc import Iterable
from datetime import date

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.school.assignments import AssignmentRow, assignment_row, assignment_rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.essays.names import Named, find_assignment, find_class
from entrelinhas.workspace.school.changing import changing, checked_day
from entrelinhas.workspace.school.essays import move_essays, theme_id
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def assignments_list(session: Session, class_name: Named | None = None) -> Rows:
    """List the assignments, the latest first."""
    class_id = find_class(session, class_name) if class_name else None
    return _shown(assignment_rows(session.connection, class_id=class_id))


def assignments_add(
    session: Session,
    theme: str,
    classes: Named | Iterable[Named] | None = None,
    assigned_on: date | str | None = None,
    supporting_text: str = "",
) -> Rows:
    """Give a theme to classes, by default today. If it was already set on that day, they join that one."""
    with changing(session) as connection:
        wanted = {"prompt_id": theme_id(connection, theme, supporting_text), "day": checked_day(assigned_on)}
        assignment_id = scalar(connection, SQL["existing"], **wanted) or scalar(
            connection, SQL["add"], **wanted
        )
        _give(session, assignment_id, listed(classes))
        return _shown(assignment_rows(connection, assignment_id))


def assignments_edit(
    session: Session,
    assignment: Named,
    theme: str | None = None,
    classes: Named | Iterable[Named] | None = None,
    assigned_on: date | str | None = None,
    supporting_text: str | None = None,
) -> Rows:
    """Change an assignment. With another theme or other texts, its essays are graded again.

    `classes` replaces its classes, except those that have handed in essays.
    """
    with changing(session) as connection:
        old = assignment_row(connection, find_assignment(session, assignment))
        title = old.title if theme is None else theme
        texts = old.supporting_text if supporting_text is None else supporting_text
        prompt_id = theme_id(connection, title, texts, old.instructions, is_respelt=True)
        new = {"assignment_id": old.assignment_id, "prompt_id": prompt_id, "day": checked_day(assigned_on)}
        for step in ("keep_parts", "edit"):
            connection.execute(SQL[step], new)
        if classes is not None:
            connection.execute(SQL["withdraw"], new)
            _give(session, old.assignment_id, listed(classes))
        _gather(connection, old.assignment_id, old.assignment_id)
        return _shown(assignment_rows(connection, old.assignment_id))


def assignments_merge(session: Session, assignment: Named, into: Named) -> Rows:
    """Move an assignment's essays and classes into another. Under another theme, they are graded again."""
    with changing(session) as connection:
        pair = {"assignment_id": find_assignment(session, assignment), "into": find_assignment(session, into)}
        if pair["assignment_id"] == pair["into"]:
            raise UsageError(Message("Choose two different assignments."))
        connection.execute(SQL["merge"], pair)
        _gather(connection, pair["assignment_id"], pair["into"])
        connection.execute(SQL["remove"], pair)
        return _shown(assignment_rows(connection, pair["into"]))


def remove_assignment(session: Session, name: str) -> None:
    with changing(session) as connection:
        chosen = {"assignment_id": find_assignment(session, name)}
        if connection.execute(SQL["essays"], chosen).fetchone():
            raise InputError(Message("It has essays. Remove them first, or merge it into another."))
        connection.execute(SQL["remove"], chosen)


def _give(session: Session, assignment_id: int, classes: list[Named]) -> None:
    class_ids = [find_class(session, each) for each in classes]
    session.connection.execute(SQL["give"], {"assignment_id": assignment_id, "class_ids": class_ids})


def _gather(connection: Connection, assignment_id: int, into: int) -> None:
    found = connection.execute(SQL["essays"], {"assignment_id": assignment_id})
    move_essays(connection, [essay_id for (essay_id,) in found], into)


def _shown(found: list[AssignmentRow]) -> Rows:
    return brief(Rows.of(AssignmentRow, found), "assignment_id title assigned_on essays classes")
