"""Grades new essays with the workspace's active grader."""

from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import graders, registry, scores, succession, upgrades

SQL = Statements(__file__)

prepare = succession.current_grader


def process(context: Context, essay_ids: list[int]) -> None:
    connection = context.connection
    model = registry.active(connection, graders.ROLE)
    scores.score(context, model, essay_ids)
    finished = connection.execute(SQL["finish"], {"ids": essay_ids, "model_id": model.model_id})
    upgrades.show_scores(connection, model.model_id, [essay_id for (essay_id,) in finished])
