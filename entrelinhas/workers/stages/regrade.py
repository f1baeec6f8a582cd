"""Scores graded essays with another model, without showing the result."""

from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import graders, registry, scores, succession

SQL = Statements(__file__)

prepare = succession.current_grader


def process(context: Context, request_ids: list[int]) -> None:
    for model_id, essay_ids in context.connection.execute(SQL["take"], {"ids": request_ids}).fetchall():
        # A request may have outlived its model's release.
        if graders.is_installed(model := registry.by_id(context.connection, model_id)):
            scores.score(context, model, essay_ids)
