"""What was measured in an essay, as it is stored: places in its text, and never the text itself.

Grades outlive releases, so a key may be added here, as not required, but none may change its meaning.
"""

from collections.abc import Mapping, Sequence
from typing import TypedDict

Place = Sequence[int]
"""The offsets of its start and its end."""


class Paragraph(TypedDict):
    span: Place
    part: str | None
    relevance: float | None


class Fluency(TypedDict):
    span: Place
    perplexity: float


class Connective(TypedDict):
    phrase: str
    relation: str
    uses: int


class Evidence(TypedDict):
    words: int
    paragraphs: list[Paragraph]
    least_fluent: list[Fluency]
    copied: Sequence[Place]
    connectives: list[Connective]
    proposal: Mapping[str, Place]


class StoredFinding(TypedDict):
    rule: str
    effect: str
    measure: float
    spans: list[Place]
