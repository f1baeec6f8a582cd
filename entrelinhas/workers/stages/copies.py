"""Stores the pairs of essays that share their wording, for a workspace too large to compare at each use."""

from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)


def process(context: Context, ids: list[int]) -> None:
    context.connection.execute(SQL["store"])
