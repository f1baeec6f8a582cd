"""What a rule can find in an essay, and what follows for its grade."""

from collections.abc import Sequence
from dataclasses import dataclass

from entrelinhas.analysis.essays.text.spans import Span

ANNUL, CAP, REVIEW = "annul", "cap", "review"
# The highest level that an essay can get under each cap, and the competence that it applies to.
CAPS = {"word_salad": 40, "copied": 80, "single_block": 80, "human_rights": 0}
CAPPED = {"word_salad": 2, "copied": 2, "single_block": 4, "human_rights": 5}
TANGENT = 40
"""The ceiling in II, III and V of an essay that only touches the theme."""
# Level 1 of Competence II is 40, or 50 on the older scale of some corpora.
LEVEL_ONE = 50
# Above these probabilities an essay counts as at risk of zero, or of at most 40, in Competence II.
ZERO_RISK, LOW_RISK = 0.1, 0.25


@dataclass(frozen=True)
class Finding:
    rule: str
    effect: str
    measure: float
    """The number that the rule decided on."""
    spans: Sequence[Span] = ()
