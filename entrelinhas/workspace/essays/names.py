"""Finds the collection, grader, model, student, class or assignment that a user means."""

import re

from entrelinhas.errors import InputError, NotFoundError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.school import classes
from entrelinhas.queries.essays.names import collections, graders
from entrelinhas.queries.school.assignments import no_assignment
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.models import registry
from entrelinhas.workers.models.registry import Model
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)

Named = int | str
"""A name, or an id as a number or as id=7."""


def find_collection(session: Session, name: str | None) -> str | None:
    return resolve(name, collections(session.connection), "collection") if name else None


def find_grader(session: Session, name: str | None) -> str | None:
    return resolve(name, graders(session.connection), "grader") if name else None


def find_grader_model(session: Session, model_id: int | None) -> Model:
    """By default, the active one."""
    if model_id is None:
        return registry.active(session.connection, "grader")
    model = registry.find(session.connection, int(model_id))
    if model is None or model.role != "grader":
        raise InputError(f"There is no grader {model_id}. `entrelinhas models` lists them.")
    return model


def find_student(session: Session, name: Named, class_id: int | None = None) -> int:
    """By name, e-mail or number, or by id as a number or as id=7. Of namesakes, the one in the class."""
    from entrelinhas.ingest.school.students import enrolment_key

    text = name if isinstance(name, str) else f"id={name}"
    named = {
        "id": _id_in(text),
        "email": text.lower(),
        "name_key": fold(text),
        "enrolment": enrolment_key(text),
    }
    found = session.connection.execute(SQL["students"], named | {"class_id": class_id}).fetchall()
    found = [each for each in found if each.is_in_class] or found
    if not found:
        raise NotFoundError(
            Message(
                "There is no student {name!r}. Give a name, e-mail or enrolment number in full.", name=text
            )
        )
    if len(found) > 1:
        choices = "; ".join(f"id={each.student_id} ({each.description})" for each in found)
        raise InputError(f"Several students answer to {name!r}. Name one of them by id: {choices}.")
    return int(found[0].student_id)


def find_class(session: Session, name: Named, school: str | None = None, year: int | None = None) -> int:
    """By any spelling of its name, or by its id as a number or as id=7. Of several years, the latest."""
    if (class_id := _id_in(name)) is not None:
        return classes.by_id(session.connection, class_id).class_id
    found = classes.namesakes(session.connection, str(name), school)
    found = [each for each in found if year in (None, each.year) and (each.is_same_school or not school)]
    if not (latest := {each.class_id: each for each in found if each.year == found[0].year}):
        raise classes.no_class(name)
    if len(latest) > 1:
        choices = "; ".join(f"id={id_} ({each.school or 'no school'})" for id_, each in latest.items())
        raise InputError(f"Several schools have a class {name!r}. Name one of them by id: {choices}.")
    return next(iter(latest))


def find_assignment(session: Session, name: Named) -> int:
    """By its id, or by its theme."""
    wanted = {"id": _id_in(int(name) if str(name).isdecimal() else name), "title": str(name)}
    if not (found := session.connection.execute(SQL["assignments"], wanted).fetchall()):
        raise no_assignment(name)
    if len(found) > 1:
        choices = "; ".join(f"{each.assignment_id} ({each.assigned_on})" for each in found)
        raise InputError(f"Several assignments have that theme. Name one of them by id: {choices}.")
    return int(found[0].assignment_id)


def _id_in(name: Named) -> int | None:
    """Text of digits alone may be a class's name, or an enrolment number."""
    match = re.fullmatch(r"id=([0-9]{1,9})", name if isinstance(name, str) else f"id={name}")
    return int(match[1]) if match else None
