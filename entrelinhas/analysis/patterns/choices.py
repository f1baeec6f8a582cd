"""The method's options and defaults. docs/method.md has the measurements behind them."""

from typing import Literal

from entrelinhas.errors import UsageError
from entrelinhas.translation import Message

Unit = Literal["word", "window", "sentence", "relation"]
Measure = Literal["cosine", "euclidean", "manhattan"]
Pooling = Literal["mean", "concat"]

SENTENCE_SIZE = 0
WORD_SIZE = 1
WINDOW_SIZES = tuple(range(3, 22, 2))
ALL_SIZES = (SENTENCE_SIZE, WORD_SIZE, *WINDOW_SIZES)
SIZES_WITH_FAMILIES = (SENTENCE_SIZE, WORD_SIZE, 3, 5, 7)

LAST_FOUR = "last4"
DEFAULT_SHARE = 0.005
MOST_NEIGHBOURS = 50
FEWEST_MEMBERS = 3
MOST_PAIRS = 10_000_000


def default_layer(depth: int) -> int:
    return max(1, depth // 2)


def layers_of(layer: str, depth: int) -> list[int]:
    """The layers whose mean a layer option stands for."""
    return list(range(max(depth - 3, 1), depth + 1)) if layer == LAST_FOUR else [int(layer)]


def stored_pair_count(items: int) -> int:
    return items * MOST_NEIGHBOURS // 2


def default_pair_count(items: int) -> int:
    """A share of the pairs. A small corpus keeps more, or it would show nothing."""
    pairs = items * (items - 1) // 2
    fewest = min(3 * items, -(-pairs // 10))
    return min(max(round(pairs * DEFAULT_SHARE), fewest), stored_pair_count(items))


def check_pair_count(pairs: float) -> None:
    if pairs > MOST_PAIRS:
        raise UsageError(
            Message(
                "This threshold keeps more than {limit:,} pairs, which is too many to form families from. "
                "Try --share 0.001, or --centres.",
                limit=MOST_PAIRS,
            )
        )
