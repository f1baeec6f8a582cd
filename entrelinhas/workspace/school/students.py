"""Renaming and merging students, and those who are in doubt."""

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.school.students import EMAIL, enrolment_key
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.school.classes import StudentRow, student_rows
from entrelinhas.queries.school.uploads import PlacedEssay, placed_essays
from entrelinhas.reports.essays.brief import brief
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.essays.names import Named, find_class, find_student
from entrelinhas.workspace.school.changing import changing, optional_name
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
DOUBT_COLUMNS = ["essay_id", "doubt", "written_name", "candidates", "class_name", "source_file", "opening"]


def students_list(session: Session, class_name: Named | None = None) -> Rows:
    """List the students, with a row for each of their classes."""
    return listed_students(session.connection, [find_class(session, class_name)] if class_name else None)


def students_doubts(session: Session) -> Rows:
    """List the essays whose student is left for you to settle, which `essays_edit` does."""
    values = [
        (
            each.essay_id,
            each.doubt,
            each.written_name,
            _candidates(each),
            each.class_name,
            each.source_file,
            each.opening,
        )
        for each in placed_essays(session.connection, only_doubts=True)
    ]
    return brief(
        Rows(DOUBT_COLUMNS, values),
        "essay_id doubt written_name candidates opening",
        "written_name candidates",
    )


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
        return listed_students(connection, student_id=student_id)


def students_merge(session: Session, student: Named, into: Named) -> Rows:
    """Give a student's essays to another, who is the same person. Later files may use either name."""
    with changing(session) as connection:
        student_id, kept_id = find_student(session, student), find_student(session, into)
        if student_id == kept_id:
            raise UsageError(Message("Choose two different students."))
        merge_students(connection, student_id, kept_id)
        return listed_students(connection, student_id=kept_id)


def merge_students(connection: Connection, student_id: int, into: int) -> None:
    for step in ("keep_name", "merge", "absorb"):
        connection.execute(SQL[step], {"student_id": student_id, "into": into, "is_merged": True})


def listed_students(
    connection: Connection, class_ids: list[int] | None = None, student_id: int | None = None
) -> Rows:
    rows = Rows.of(StudentRow, student_rows(connection, class_ids, student_id))
    return brief(
        rows, "student_id name class_name essays is_listed enrolment email", "name class_name enrolment email"
    )


def _candidates(essay: PlacedEssay) -> str:
    return "; ".join(f"id={each['student_id']} ({each['student']})" for each in essay.candidates or ())
