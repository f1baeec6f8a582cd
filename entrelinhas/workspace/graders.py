"""Training graders, and measuring them against people."""

import logging
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from entrelinhas.analysis.essays.training.plan import GRADER, OFF_TOPIC, Options, require_labels
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.workers import models
from entrelinhas.workspace.base import T, listed, resolve
from entrelinhas.workspace.models import Models
from entrelinhas.workspace.teachers import Teachers

log = logging.getLogger(__name__)

BATCH = 16


class Graders(Teachers[T], Models[T]):
    def train_grader(self, collection: str | None = None, activate: bool | None = None, **options: Any) -> T:
        """Queue the fine-tuning of a grader on the human grades. The options are those of `Options`."""
        return self._queue_tuning(GRADER, collection, activate, Options(**options))

    def train_off_topic(
        self, collection: str | None = None, activate: bool | None = None, **options: Any
    ) -> T:
        """Queue the fine-tuning of the off-topic check on the graded essays and their swapped prompts."""
        return self._queue_tuning(OFF_TOPIC, collection, activate, Options(**options))

    def evaluate(
        self,
        model: int | None = None,
        collection: str | None = None,
        grader: str | None = None,
        by: str | None = None,
        sections: str | Iterable[str] | None = None,
        unseen: bool = False,
    ) -> T:
        """Compare a model, by default the active one, with the human grades."""
        return self._present(self._evaluate(model, collection, grader, by, sections, unseen)[1])

    def _evaluate(
        self,
        model: int | None,
        collection: str | None,
        grader: str | None,
        by: str | None,
        sections: str | Iterable[str] | None,
        unseen: bool,
    ) -> tuple[list[Any], Rows]:
        """The grades that were compared, and the measures."""
        from entrelinhas.analysis.essays.training.evaluation import SECTIONS, Comparison, Measure, evaluate

        connection = self._connection
        wanted = [resolve(name, SECTIONS, "section") for name in listed(sections)] or SECTIONS
        by = resolve(by, essays.metadata_columns(connection), "column") if by else None
        if "metadata" in listed(sections) and not by:
            raise UsageError("The section metadata needs a column, as in --by collection.")
        rows = self._compared(model, self._collection(collection), self._grader(grader), by)
        if unseen and not (rows := [row for row in rows if not row.is_prompt_seen]):
            raise InputError(
                "The model was trained on every one of these prompts. Leave out --unseen to go on."
            )
        if seen := sum(row.is_prompt_seen for row in rows):
            log.warning(
                "%d of these %d grades are on prompts that the model was trained on, which flatters it. "
                "--unseen leaves them out.", seen, len(rows),
            )  # fmt: skip
        comparisons = [Comparison._make(row[:-1]) for row in rows]
        measures = [(section, *each) for section in wanted for each in evaluate(comparisons, section)]
        return rows, Rows(["section", *Measure._fields], measures)

    def _compared(
        self, model_id: int | None, collection: str | None, grader: str | None, by: str | None
    ) -> list[Any]:
        """Essays that the model has yet to score are scored first."""
        connection = self._connection
        model = (
            models.active(connection, "grader")
            if model_id is None
            else models.by_id(connection, int(model_id))
        )
        if model is None or model.role != "grader":
            raise InputError(f"There is no grader {model_id}. `entrelinhas models` lists them.")
        rows = essays.comparisons(connection, model.model_id, collection, grader, by)
        if not rows:
            raise InputError(
                "No essay here has a human grade. Load a file with grades, or use `entrelinhas mark`.",
                "Nenhuma destas redações tem nota dada por uma pessoa.",
            )
        if missing := sorted({row.essay_id for row in rows if row.words is None}):
            from entrelinhas.workers import grade

            log.info("Scoring %d essays first.", len(missing))
            model = model if model.name else grade.prepare(self._context)
            for at in range(0, len(missing), BATCH):
                grade.score(self._context, model, missing[at : at + BATCH])
            rows = essays.comparisons(connection, model.model_id, collection, grader, by)
        return [row for row in rows if row.words is not None]

    def _queue_tuning(self, kind: str, collection: str | None, activate: bool | None, options: Options) -> T:
        from entrelinhas.analysis.essays.training.splits import theme_of
        from entrelinhas.workers.labels import labelled

        connection, collection = self._connection, self._collection(collection)
        rows = labelled(connection, kind, models.active(connection, "grader").model_id, collection)
        require_labels([theme_of(row.prompt_title) for row in rows])
        given = asdict(options)
        if options.encoder:
            # The worker may run in another folder.
            folder = Path(options.encoder).expanduser()
            given["encoder"] = str(folder.resolve() if folder.is_dir() else options.encoder)
        settings = {"options": given, "collection": collection, "activate": activate}
        return self._present(self._queue_training(kind, settings))
