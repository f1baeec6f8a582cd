"""Finds the essays that a command's options mean."""

from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.gradebook.options import same_school, schools
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.essays.names import (
    Named,
    find_assignment,
    find_class,
    find_collection,
    find_student,
)
from entrelinhas.workspace.session import Session


def find_selection(
    session: Session,
    *,
    assignment: Named | None = None,
    class_name: Named | None = None,
    school: str | None = None,
    student: Named | None = None,
    collection: str | None = None,
    review: bool = False,
) -> Selection:
    if school:
        school = same_school(session.connection, school) or resolve(
            school, schools(session.connection), "school"
        )
    return Selection(
        assignment_id=find_assignment(session, assignment) if assignment else None,
        class_id=find_class(session, class_name, school) if class_name else None,
        school=school or None,
        student_id=find_student(session, student) if student else None,
        collection=find_collection(session, collection),
        review=review,
    )
