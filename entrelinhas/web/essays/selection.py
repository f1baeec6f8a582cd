"""The essays that an address chooses."""

from typing import Annotated

from fastapi import Depends, Query
from pydantic import BeforeValidator

from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.essays.selection import Selection

# A form sends an empty value for "all".
Id = Annotated[int | None, BeforeValidator(lambda value: value or None), Query()]


def addressed_students(
    assignment_id: Id = None,
    class_id: Id = None,
    school: str = "",
    student_id: Id = None,
    search: Annotated[str, Query(description="A part of the student's name.")] = "",
) -> Selection:
    return Selection(assignment_id, class_id, school or None, student_id, search=fold(search) or None)


SelectedStudents = Annotated[Selection, Depends(addressed_students)]


def addressed_essays(
    students: SelectedStudents,
    collection: str = "",
    class_name: str = "",
    review: Annotated[bool, Query(description="Only essays that a teacher should look at.")] = False,
    unnamed: Annotated[bool, Query(description="Only essays with no student.")] = False,
) -> Selection:
    return students._replace(
        collection=collection or None, class_name=class_name or None, review=review, unnamed=unnamed
    )


Selected = Annotated[Selection, Depends(addressed_essays)]
