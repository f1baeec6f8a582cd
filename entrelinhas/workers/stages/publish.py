"""Takes an upgrade of the grades its next step: retraining, regrading, or showing the new grades."""

from entrelinhas.workers.context import Context
from entrelinhas.workers.models import regrading, succession

prepare = succession.current_grader


def process(context: Context, upgrade_ids: list[int]) -> None:
    regrading.advance(context.connection)
