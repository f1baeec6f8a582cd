"""Renaming and merging students, and those who are in doubt."""

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.school.students import EMAIL, enrolment_key
from entrelinhas.queries import school as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.essays.names import find_class, find_student
from entrelinhas.workspace.school.changing import Named, changing, optional_name
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
DOUBT_COLUMNS = ["essay_id", "doubt", "written_name", "candidates", "class_name", "source_file", "opening"]


def students_list(session: Session, class_name: Named | None = None) -> Rows:
    """List the students, with a row for each of their classes."""
    return queries.students(session.connection, [find_class(session, class_name)] if class_name else None)


def students_doubts(session: Session) -> Rows:
    """List the essays whose student is left for you to settle, which `essays_edit` does."""
    found = queries.placed_essays(session.connection, only_doubts=True).records()
    for row in found:
        row["candidates"] = "; ".join(map("id={student_id} ({student})".format_map, row["candidates"] or ()))
    return Rows(DOUBT_COLUMNS, [tuple(row[name] for name in DOUBT_COLUMNS) for row in found])


def students_edit(
    session: Session,
    student: Named,
    name: str | None = None,
    email: str | None = None,
    enrolment: str | None = None,
) -> Rows:
    """Change a student's name, e-mail or number; "" takes one away. Files may go on using the old name."""
    with changing(session) as connection:
        student_id = find_student(session, student)
        old = connection.execute(SQL["student"], {"student_id": student_id}).fetchall()[0]
        name, email, enrolment = (
            kept if given is None else optional_name(given)
            for given, kept in zip((name, email, enrolment), old, strict=True)
        )
        if not (name or email or enrolment):
            raise UsageError(Message("The name is empty."))
        if email and not EMAIL.fullmatch(email):
            raise UsageError(Message("{email!r} is not an e-mail address.", email=email))
        new = {
            "student_id": student_id,
            "name": name,
            "name_key": name and fold(name),
            "email": email and email.lower(),
            "enrolment": enrolment and enrolment_key(enrolment),
        }
        if other := scalar(connection, SQL["taken"], **new):
            raise InputError(
                Message("That is already {name}'s name or e-mail. Merge the two instead.", name=other)
            )
        if fold(old.name or "") != fold(name or ""):
            connection.execute(
                SQL["keep_name"], {"student_id": student_id, "into": student_id, "is_merged": False}
            )
        connection.execute(SQL["edit"], new)
        return queries.students(connection, student_id=student_id)


def students_merge(session: Session, student: Named, into: Named) -> Rows:
    """Give a student's essays to another, who is the same person. Later files may use either name."""
    with changing(session) as connection:
        student_id, kept_id = find_student(session, student), find_student(session, into)
        if student_id == kept_id:
            raise UsageError(Message("Choose two different students."))
        merge_students(connection, student_id, kept_id)
        return queries.students(connection, student_id=kept_id)


def merge_students(connection: Connection, student_id: int, into: int) -> None:
    for step in ("keep_name", "merge", "absorb"):
        connection.execute(SQL[step], {"student_id": student_id, "into": into, "is_merged": True})
