"""What was measured in an essay, as it is stored: places in its text, and never the text itself.

Grades outlive releases, so a key may be added here, as not required, but none may change its meaning.
"""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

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


class ThemePart(TypedDict):
    words: str
    """The theme's."""
    span: Place | None
    """Where the essay first names it."""


class Evidence(TypedDict):
    words: int
    paragraphs: list[Paragraph]
    least_fluent: list[Fluency]
    copied: Sequence[Place]
    connectives: list[Connective]
    proposal: Mapping[str, Place]
    """Its valid elements."""
    ceilings: NotRequired[list[int]]
    """The highest level of each competence, at any scale."""
    null_elements: NotRequired[Mapping[str, Place]]
    devices: NotRequired[Sequence[Place]]
    """Each use of the connectives."""
    operators: NotRequired[Sequence[Place]]
    """Those that link paragraphs."""
    misused: NotRequired[Sequence[Place]]
    theme_parts: NotRequired[list[ThemePart]]
    references: NotRequired[Sequence[Place]]
    thesis: NotRequired[Place | None]
    stock: NotRequired[float]
    """The share of its phrases that training essays on several themes have too."""


class StoredFinding(TypedDict):
    rule: str
    effect: str
    measure: float
    spans: list[Place]
