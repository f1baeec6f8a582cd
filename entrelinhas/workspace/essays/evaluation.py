"""Measuring a grader against people."""

import logging
from collections.abc import Iterable
from typing import Any

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.translation import Message
from entrelinhas.workers.models import registry
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.essays.names import find_collection, find_grader
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


BATCH = 16


def evaluate(
    session: Session,
    model: int | None = None,
    collection: str | None = None,
    grader: str | None = None,
    by: str | None = None,
    sections: str | Iterable[str] | None = None,
    unseen: bool = False,
) -> Rows:
    """Compare a model, by default the active one, with the human grades."""
    return compare_with_people(session, model, collection, grader, by, sections, unseen)[1]


def compare_with_people(
    session: Session,
    model: int | None,
    collection: str | None,
    grader: str | None,
    by: str | None,
    sections: str | Iterable[str] | None,
    unseen: bool,
) -> tuple[list[Any], Rows]:
    """The grades that were compared, and the measures."""
    from entrelinhas.analysis.essays.training.evaluation import SECTIONS, Comparison, Measure, evaluate

    connection = session.connection
    wanted = [resolve(name, SECTIONS, "section") for name in listed(sections)] or SECTIONS
    by = resolve(by, essays.metadata_columns(connection), "column") if by else None
    if "metadata" in listed(sections) and not by:
        raise UsageError("The section metadata needs a column, as in --by collection.")
    rows = _compared(session, model, find_collection(session, collection), find_grader(session, grader), by)
    if unseen and not (rows := [row for row in rows if not row.is_prompt_seen]):
        raise InputError("The model was trained on every one of these prompts. Leave out --unseen to go on.")
    if seen := sum(row.is_prompt_seen for row in rows):
        log.warning(
            "%d of these %d grades are on prompts that the model was trained on, which flatters it. "
            "--unseen leaves them out.", seen, len(rows),
        )  # fmt: skip
    comparisons = [Comparison._make(row[:-1]) for row in rows]
    measures = [(section, *each) for section in wanted for each in evaluate(comparisons, section)]
    return rows, Rows(["section", *Measure._fields], measures)


def _compared(
    session: Session, model_id: int | None, collection: str | None, grader: str | None, by: str | None
) -> list[Any]:
    """Essays that the model has yet to score are scored first."""
    connection = session.connection
    session.catch_up("grade")
    model = (
        registry.active(connection, "grader")
        if model_id is None
        else registry.find(connection, int(model_id))
    )
    if model is None or model.role != "grader":
        raise InputError(f"There is no grader {model_id}. `entrelinhas models` lists them.")
    rows = essays.comparisons(connection, model.model_id, collection, grader, by)
    if not rows:
        raise InputError(
            Message("No essay here has a human grade. Load a file with grades, or use `entrelinhas mark`.")
        )
    if missing := sorted({row.essay_id for row in rows if row.words is None}):
        from entrelinhas.workers.stages import grade

        log.info("Scoring %d essays first.", len(missing))
        model = model if model.name else grade.prepare(session.context)
        for at in range(0, len(missing), BATCH):
            grade.score(session.context, model, missing[at : at + BATCH])
        rows = essays.comparisons(connection, model.model_id, collection, grader, by)
    return [row for row in rows if row.words is not None]
