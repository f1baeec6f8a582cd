"""Adding, renaming and merging classes."""

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.school import classes
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.school.classes import ClassRow, class_rows
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.essays.names import Named, find_class
from entrelinhas.workspace.school.changing import changing, checked_year, optional_name, required_name
from entrelinhas.workspace.school.students import merge_students
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def classes_list(session: Session) -> Rows:
    """List the classes, the latest year first."""
    return Rows.of(ClassRow, class_rows(session.connection))


def classes_add(session: Session, name: str, school: str | None = None, year: int | None = None) -> Rows:
    """Add a class, by default of this year. One that is already there is returned."""
    with changing(session) as connection:
        return Rows.of(ClassRow, class_rows(connection, [keep_class(connection, name, school, year)]))


def classes_edit(
    session: Session,
    school_class: Named,
    name: str | None = None,
    school: str | None = None,
    year: int | None = None,
) -> Rows:
    """Rename a class, or change its school ("" for none) or year. Files may go on using its old name."""
    with changing(session) as connection:
        old = classes.by_id(connection, find_class(session, school_class))
        new = old._replace(
            name=old.name if name is None else required_name(name),
            school=old.school if school is None else optional_name(school),
            year=checked_year(year) or old.year,
        )._asdict()
        if scalar(connection, SQL["existing"], **new) not in (None, old.class_id):
            raise InputError(
                Message("There is already a class {name!r}. Merge the two instead.", name=new["name"])
            )
        connection.execute(SQL["keep_name"], {"class_id": old.class_id, "into": old.class_id})
        connection.execute(SQL["edit"], new)
        return Rows.of(ClassRow, class_rows(connection, [old.class_id]))


def classes_merge(session: Session, school_class: Named, into: Named) -> Rows:
    """Move a class's students, essays and assignments into another. A name that is in both is one student."""
    with changing(session) as connection:
        pair = {"class_id": find_class(session, school_class), "into": find_class(session, into)}
        if pair["class_id"] == pair["into"]:
            raise UsageError(Message("Choose two different classes."))
        for student_id, kept_id in connection.execute(SQL["in_both"], pair).fetchall():
            merge_students(connection, student_id, kept_id)
        for step in ("keep_name", "merge", "remove"):
            connection.execute(SQL[step], pair)
        return Rows.of(ClassRow, class_rows(connection, [pair["into"]]))


def keep_class(connection: Connection, name: str, school: str | None, year: int | None) -> int:
    """The id of the class of exactly this school and year, which stays even with no essays."""
    wanted = {"name": required_name(name), "school": optional_name(school), "year": checked_year(year)}
    return int(scalar(connection, SQL["keep"], **wanted))
