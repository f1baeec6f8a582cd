"""Putting students on a class's roster, and taking them off it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from typing import TYPE_CHECKING

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.school import classes, placement
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.essays.names import Named, find_class, find_student
from entrelinhas.workspace.school.changing import changing, report
from entrelinhas.workspace.school.classes import keep_class
from entrelinhas.workspace.school.students import listed_students
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.ingest import file
    from entrelinhas.ingest.school.lists import Listed

SQL = Statements(__file__)


def students_add(session: Session, class_name: Named, students: str | Iterable[str]) -> Rows:
    """Put students on a class's roster: one to a line or item, each perhaps with an e-mail or number."""
    from entrelinhas.ingest.school.lists import parse_list

    problems: list[str] = []
    found = [*parse_list("\n".join(listed(students)), problems)]
    return _enlist(session, find_class(session, class_name), found, problems)


def students_load(
    session: Session,
    path: "File | file.File",
    class_name: Named | None = None,
    school: str | None = None,
    year: int | None = None,
) -> Rows:
    """Load a roster from a sheet or a text file. With no class given, a column or the tabs say it."""
    from entrelinhas.ingest.finding import one_file
    from entrelinhas.ingest.school.lists import read_list

    problems: list[str] = []
    found = [
        each._replace(school=school or each.school, year=year or each.year)
        for each in read_list(one_file(path), problems)
    ]
    return _enlist(
        session, find_class(session, class_name, school, year) if class_name else None, found, problems
    )


def students_unlist(session: Session, student: Named, class_name: Named) -> Rows:
    """Take a student off a class's roster. Their essays stay."""
    with changing(session) as connection:
        class_id = find_class(session, class_name)
        pair = {"class_id": class_id, "student_id": find_student(session, student, class_id)}
        connection.execute(SQL["unlist"], pair)
        placement.tidy(connection, [placement.Place(pair["student_id"])])
        return listed_students(connection, [class_id])


def _enlist(session: Session, class_id: int | None, found: "list[Listed]", problems: list[str]) -> Rows:
    from entrelinhas.ingest.school.identity import identify

    if not found:
        raise InputError(problems[0] if problems else Message("The list has no student."))
    with changing(session) as connection:
        if class_id:
            found = _of_class(connection, found, class_id, problems)
        elif not all(each.class_name for each in found):
            raise UsageError(Message("The list does not say every student's class. Name one with --class."))
        kept = cache(partial(keep_class, connection))
        pupils = [(each.student, class_id or kept(*each[1:])) for each in found]
        known = identify(connection, pupils)
        problems += [
            Message(
                "{name} is listed twice. If they are two students, give their e-mails or numbers.",
                name=each[0].name,
            )
            for each, times in Counter(pupils).items()
            if times > 1 or not isinstance(known[each], int)
        ]
        rows = dict.fromkeys((each[1], id_) for each, id_ in known.items() if isinstance(id_, int))
        connection.cursor().executemany(SQL["enlist"], rows)
        report(session, problems)
        return listed_students(connection, [each for _, each in pupils])


def _of_class(
    connection: Connection, found: "list[Listed]", class_id: int, problems: list[str]
) -> "list[Listed]":
    """A sheet may list the whole school."""
    names = {each.class_name for each in found if each.class_name}
    others = {
        name
        for name in names
        if class_id not in (each.class_id for each in classes.namesakes(connection, name, None))
    }
    if len(names) < 2 or not others:
        return found
    problems.append(
        Message("The students of other classes were left out: {names}.", names=", ".join(sorted(others)))
    )
    return [each for each in found if each.class_name not in others]
