"""Makes an incoming encoder the active one, now that its results are complete."""

from entrelinhas.workers import models
from entrelinhas.workers.context import Context


def process(context: Context, model_ids: list[int]) -> None:
    for model_id in model_ids:
        models.activate(context.connection, model_id)
