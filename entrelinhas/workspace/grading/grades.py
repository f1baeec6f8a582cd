"""Teachers' own grades and verdicts, and the essays that wait for them."""

from collections.abc import Iterable

from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, TOP_LEVEL, TOP_TOTAL
from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.essays import agreement
from entrelinhas.queries.essays.graded import marked_essay
from entrelinhas.queries.essays.names import graders
from entrelinhas.queries.grading import grades as given_grades
from entrelinhas.queries.grading.queue import Queue, waiting
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.reports.grading.verdicts import GROUNDS, OFF_TOPIC, TANGENT, VERDICTS
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve, row_limit
from entrelinhas.workspace.essays.names import Named, find_assignment, find_collection
from entrelinhas.workspace.essays.selection import find_selection
from entrelinhas.workspace.grading.likeness import compare_if_quick
from entrelinhas.workspace.school.changing import optional_name
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def mark(
    session: Session,
    essay_id: int,
    grades: int | Iterable[int] | None,
    grader: str,
    off_topic: bool = False,
    verdict: str | None = None,
) -> Rows:
    """Enter a person's grade: five competences, or the total alone. It becomes the final grade.

    The `verdict` "tangent" caps Competences II, III and V at 40. Any other annuls, and needs no grades.
    """
    verdict = resolve(verdict, VERDICTS, "verdict") if verdict else OFF_TOPIC if off_topic else None
    if off_topic and verdict != OFF_TOPIC:
        raise UsageError("Give one verdict: --off-topic is short for --verdict off_topic.")
    marks = listed(grades) or [0] * len(COMPETENCES) * (verdict in GROUNDS)
    competences = _competences(marks)
    if verdict == TANGENT and None in competences:
        raise UsageError(Message("A tangent caps three of the competences, so give all five."))
    if (name := known_name(session.connection, grader)) in ("", "model"):
        raise UsageError(Message('Give the name of the person who graded it, as in --grader "Ana".'))
    essay_id, ruled = int(essay_id), (verdict == OFF_TOPIC, None if verdict == OFF_TOPIC else verdict)
    marked_essay(session.connection, essay_id)
    session.connection.execute(SQL["mark"], [essay_id, name, *competences, int(sum(marks)), *ruled])
    final = given_grades.final_grade(session.connection, essay_id)
    return brief(
        final, "essay_id student c1 c2 c3 c4 c5 total source verdict to_review", "student verdict to_review"
    )


def known_name(connection: Connection, grader: str) -> str:
    """The name as it was first spelt, so that "ana" is not a second grader beside "Ana"."""
    name = optional_name(grader) or ""
    known = graders(connection) if name else []
    return name if name in known else next((each for each in known if fold(each) == fold(name)), name)


def queue(
    session: Session,
    assignment: Named | None = None,
    class_name: Named | None = None,
    school: str | None = None,
    grader: str | None = None,
    limit: int | None = None,
) -> Rows:
    """List the essays that wait for a person: those not graded yet, and those sent back to review."""
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    compare_if_quick(session)
    session.note_backlog("copies")
    name = known_name(session.connection, grader or "")
    rows = waiting(session.connection, Queue(selection, "todo", name), row_limit(limit))
    return brief(
        rows,
        "essay_id student total review_reasons class_name",
        "student review_reasons",
        "class_name",
    )


def double_grade(session: Session, assignment: Named, off: bool = False) -> Rows:
    """Have each essay of an assignment graded by two people, and by a third where they disagree."""
    assignment_id = find_assignment(session, assignment)
    session.connection.execute(SQL["grade_once" if off else "grade_twice"], {"assignment_id": assignment_id})
    if off:
        session.say("Each essay's latest grade counts again.")
    return given_grades.double_grades(session.connection, assignment_id)


def disagreements(session: Session, collection: str | None = None, limit: int | None = None) -> Rows:
    """List the pairs of grades, the model's included, that disagree by INEP's rule."""
    rows = agreement.disagreements(session.connection, find_collection(session, collection), row_limit(limit))
    return brief(rows, "essay_id grader total other_grader other_total competence_gap")


def _competences(marks: list[int]) -> list[int | None]:
    if len(marks) == 1 and marks[0] in range(TOP_TOTAL + 1):
        return [None] * len(COMPETENCES)
    if len(marks) == len(COMPETENCES) and all(mark in range(0, TOP_LEVEL + 1, STEP // 2) for mark in marks):
        return [int(mark) for mark in marks]
    raise UsageError(
        Message(
            "Give five competences from 0 to 200 in steps of 20, as in 160 120 120 160 80, or one total "
            "from 0 to 1000."
        )
    )
