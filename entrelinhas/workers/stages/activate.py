"""Makes an incoming encoder the active one, now that its results are complete."""

from entrelinhas.workers.context import Context
from entrelinhas.workers.models import registry


def process(context: Context, model_ids: list[int]) -> None:
    for model_id in model_ids:
        registry.activate(context.connection, model_id)
