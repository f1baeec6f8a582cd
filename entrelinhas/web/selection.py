"""The essays that an address chooses."""

from typing import Annotated

from fastapi import Depends, Query
from pydantic import BeforeValidator

from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.selection import Selection

# A form sends an empty value for "all".
Id = Annotated[int | None, BeforeValidator(lambda value: value or None), Query()]


def addressed_selection(
    assignment_id: Id = None,
    class_id: Id = None,
    school: str = "",
    student_id: Id = None,
    collection: str = "",
    class_name: str = "",
    search: Annotated[str, Query(description="A part of the student's name.")] = "",
    review: Annotated[bool, Query(description="Only essays that a teacher should look at.")] = False,
) -> Selection:
    names = collection or None, class_name or None, fold(search) or None
    return Selection(assignment_id, class_id, school or None, student_id, *names, review)


Selected = Annotated[Selection, Depends(addressed_selection)]
