"""Compares all the essays' wording, and stores their copies and their shared templates."""

from entrelinhas.analysis.essays.checks.copies import FEWEST_PHRASES, TEMPLATE
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
# A copy with one word in ten changed keeps about half of its phrases. A filled-in template can keep
# more, so phrases that many students have make a copy only when little else is left.
NEAR_IN_OWN_PHRASES, NEAR_IN_ANY_PHRASES = 0.5, 0.9
TEMPLATE_WRITERS = 4


def process(context: Context, ids: list[int]) -> None:
    limits = {
        "own": NEAR_IN_OWN_PHRASES,
        "any": NEAR_IN_ANY_PHRASES,
        "template": TEMPLATE,
        "writers": TEMPLATE_WRITERS,
        "fewest": FEWEST_PHRASES,
    }
    with context.connection.transaction():
        context.connection.execute(SQL["forget"])
        context.connection.execute(SQL["store"], limits)
