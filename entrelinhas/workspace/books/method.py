"""The options that say how a topic is mined."""

import math
from dataclasses import dataclass
from typing import TypedDict, get_args

from entrelinhas.analysis.patterns import choices
from entrelinhas.analysis.patterns.choices import Measure, Pooling, Unit
from entrelinhas.errors import UsageError
from entrelinhas.translation import Message
from entrelinhas.workspace.books.subcorpora import Conditions


class MethodOptions(TypedDict, total=False):
    unit: Unit
    size: int | None
    threshold: float | None
    share: float | None
    measure: Measure
    pooling: Pooling
    layer: int | str | None
    same_pos: bool
    where: Conditions


@dataclass(frozen=True)
class Method:
    unit: Unit = "window"
    size: int | None = None
    threshold: float | None = None
    share: float | None = None
    measure: Measure = "cosine"
    pooling: Pooling = "mean"
    layer: int | str | None = None
    same_pos: bool = False
    where: Conditions = None

    def __post_init__(self) -> None:
        for name, kind in (("unit", Unit), ("measure", Measure), ("pooling", Pooling)):
            if getattr(self, name) not in get_args(kind):
                raise UsageError(f"--{name} must be one of: {', '.join(get_args(kind))}.")
        if self.unit == "window" and self.size not in (None, *choices.WINDOW_SIZES):
            raise UsageError(
                Message("--size must be an odd number from 3 to 21: the target is in the middle.")
            )
        if self.unit != "window" and (self.size not in (None, self.item_size) or self.pooling == "concat"):
            raise UsageError("--size and --pooling concat apply to windows only. Pass --unit window.")
        if self.unit == "sentence" and self.same_pos:
            raise UsageError("--same-pos needs words that align, which sentences lack. Pass --unit window.")
        if self.unit == "relation" and (self.same_pos or self.share or self.measure != "cosine"):
            raise UsageError(
                "--unit relation takes none of --same-pos, --share and --measure. Try --threshold."
            )
        if self.threshold is not None and self.share is not None:
            raise UsageError("Give --threshold or --share, not both.")
        if self.share is not None and not 0 < self.share <= 1:
            raise UsageError("--share must be above 0 and at most 1. Try 0.01, which keeps 1% of the pairs.")
        low, high = (-1, 1) if self.measure == "cosine" else (0, math.inf)
        if self.threshold is not None and not low <= self.threshold <= high:
            raise UsageError(
                Message(
                    "With the {measure} measure, --threshold must be from {low} to {high}.",
                    measure=self.measure,
                    low=low,
                    high=high,
                )
            )

    @property
    def item_size(self) -> int:
        sizes = {"word": choices.WORD_SIZE, "relation": choices.WORD_SIZE, "sentence": choices.SENTENCE_SIZE}
        return sizes.get(self.unit, self.size or choices.WINDOW_SIZES[0])
