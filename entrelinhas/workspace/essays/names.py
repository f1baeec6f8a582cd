"""Finds the collection, grader, model or student that a user means."""

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries import essays
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.models import registry
from entrelinhas.workers.models.registry import Model
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def find_collection(session: Session, name: str | None) -> str | None:
    return resolve(name, essays.collections(session.connection), "collection") if name else None


def find_grader(session: Session, name: str | None) -> str | None:
    return resolve(name, essays.graders(session.connection), "grader") if name else None


def find_grader_model(session: Session, model_id: int | None) -> Model:
    """By default, the active one."""
    if model_id is None:
        return registry.active(session.connection, "grader")
    model = registry.find(session.connection, int(model_id))
    if model is None or model.role != "grader":
        raise InputError(f"There is no grader {model_id}. `entrelinhas models` lists them.")
    return model


def find_student(session: Session, name: str) -> int:
    from entrelinhas.ingest.essays.students import enrolment_key

    named = {"name": name, "name_key": fold(name), "enrolment": enrolment_key(name)}
    found = session.connection.execute(SQL["students"], named).fetchall()
    if not found:
        raise InputError(
            Message(
                "There is no student {name!r}. Give a name, e-mail or enrolment number in full.", name=name
            )
        )
    if len(found) > 1:
        choices = "; ".join(f"id={each.student_id} ({each.description})" for each in found)
        raise InputError(f"Several students answer to {name!r}. Name one of them by id: {choices}.")
    return int(found[0].student_id)
