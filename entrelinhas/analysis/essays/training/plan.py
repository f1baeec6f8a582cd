"""What a training job is asked to do, and how its essays are divided."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256

from entrelinhas.errors import InputError, UsageError

GRADER, OFF_TOPIC = "grader", "off-topic"
TRAINING, VALIDATION, HELD_OUT = "training", "validation", "held-out"
SHARES = {HELD_OUT: 0.2, VALIDATION: 0.15}
FEWEST_ESSAYS, FEWEST_PROMPTS = 30, 3
LAYERS_ON_CPU = 2


@dataclass(frozen=True)
class Options:
    encoder: str | None = None
    epochs: int = 3
    learning_rate: float = 2e-5
    batch_size: int = 16
    """Essays per update. Gradients accumulate over the smaller batches that fit in memory."""
    top_layers: int | None = None
    """None trains every layer on a GPU, and LAYERS_ON_CPU elsewhere."""
    seed: int = 0

    def __post_init__(self) -> None:
        if min(self.epochs, self.top_layers or 0, self.seed) < 0 or self.batch_size < 4:
            raise UsageError(
                "Epochs, layers and seed cannot be negative, and a batch needs 4 essays or more."
            )
        if not 0 < self.learning_rate < 1:
            raise UsageError("The learning rate must be between 0 and 1. Try --learning-rate 2e-5.")


def require_labels(themes: Sequence[str]) -> None:
    if len(themes) < FEWEST_ESSAYS or len(set(themes)) < FEWEST_PROMPTS:
        raise InputError(
            f"Training needs at least {FEWEST_ESSAYS} essays with a human grade, on {FEWEST_PROMPTS} "
            f"prompts or more. It found {len(themes)} usable, on {len(set(themes))}. Load more graded "
            "essays, or enter grades with `entrelinhas mark`."
        )


def divide(themes: Sequence[str], seen: Collection[str], seed: int) -> list[str]:
    """Each essay's part, decided by prompt. Prompts that the rival model has seen are held out last."""
    require_labels(themes)
    sizes = Counter(themes)
    waiting = sorted(sizes, key=lambda theme: (theme in seen, sha256(f"{seed} {theme}".encode()).digest()))
    parts: dict[str, str] = {}
    for parts_left, (part, share) in zip((2, 1), SHARES.items(), strict=True):
        taken = 0
        while taken < share * len(themes) and len(waiting) > parts_left:
            # A prompt with most of the essays is left for training.
            theme = next((each for each in waiting if sizes[each] <= len(themes) / 2), waiting[0])
            waiting.remove(theme)
            parts[theme] = part
            taken += sizes[theme]
    return [parts.get(theme, TRAINING) for theme in themes]
