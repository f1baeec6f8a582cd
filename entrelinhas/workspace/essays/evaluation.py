"""Measuring a grader against people."""

import logging
from collections.abc import Iterable

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.essays.agreement import GradePair, comparisons
from entrelinhas.queries.essays.names import metadata_columns
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.translation import Message
from entrelinhas.workers.models import graders, upgrades
from entrelinhas.workers.models.registry import Model
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.essays.names import find_collection, find_grader, find_grader_model
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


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
    measures = compare_with_people(session, model, collection, grader, by, sections, unseen)[1]
    return brief(measures, "section subject measure value low high n")


def compare_with_people(
    session: Session,
    model: int | None,
    collection: str | None,
    grader: str | None,
    by: str | None,
    sections: str | Iterable[str] | None,
    unseen: bool,
) -> tuple[list[GradePair], Rows]:
    """The grades that were compared, and the measures."""
    from entrelinhas.analysis.essays.training.evaluation import SECTIONS, Comparison, Measure, evaluate

    connection = session.connection
    wanted = [resolve(name, SECTIONS, "section") for name in listed(sections)] or SECTIONS
    by = resolve(by, metadata_columns(connection), "column") if by else None
    if "metadata" in listed(sections) and not by:
        raise UsageError("The section metadata needs a column, as in --by collection.")
    rows = _compared(session, model, find_collection(session, collection), find_grader(session, grader), by)
    if unseen and not (rows := [row for row in rows if not row.is_prompt_seen]):
        raise InputError("The model was trained on every one of these prompts. Leave out --unseen to go on.")
    if seen := sum(bool(row.is_prompt_seen) for row in rows):
        log.warning(
            "%d of these %d grades are on prompts that the model was trained on, which flatters it. "
            "--unseen leaves them out.", seen, len(rows),
        )  # fmt: skip
    compared = [Comparison._make(row[:-1]) for row in rows]
    measures = [(section, *each) for section in wanted for each in evaluate(compared, section)]
    return rows, Rows(["section", *Measure._fields], measures)


def _compared(
    session: Session, model_id: int | None, collection: str | None, grader: str | None, by: str | None
) -> list[GradePair]:
    """Workers first score what the model has yet to, but for the essays that were set aside."""
    connection = session.connection

    def compare() -> tuple[Model, list[GradePair], list[int]]:
        model = find_grader_model(session, model_id)
        rows = comparisons(connection, model.model_id, collection, grader, by)
        return model, rows, sorted({row.essay_id for row in rows if row.words is None})

    model, rows, missing = compare()
    if not rows:
        raise InputError(
            Message("No essay here has a human grade. Load a file with grades, or use `entrelinhas mark`.")
        )
    if missing:
        session.catch_up("grade", only=missing)
        model, rows, missing = compare()
    if missing:
        have_scored(session, model, missing)
        model, rows, missing = compare()
    if not (scored := [row for row in rows if row.words is not None]):
        raise InputError(Message("The model has scored none of the essays that have a human grade."))
    if missing and not session.runner.is_quiet:
        log.warning(
            "Left out, because model %d could not score them: %d essays.", model.model_id, len(missing)
        )
    return scored


def have_scored(session: Session, model: Model, essay_ids: list[int]) -> None:
    """Has the model score those of the essays that only other models have, if this release can run it."""
    if graders.is_installed(model):
        session.catch_up(
            "regrade", only=upgrades.request_scores(session.connection, model.model_id, essay_ids)
        )
