"""The two checks that need no grader: is the essay on its topic, and is it made of sentences at all?"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.linear import sigmoid
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.reading import Reading
from entrelinhas.analysis.essays.topic import TopicModel, subject_of
from entrelinhas.analysis.essays.weights import SHIPPED, from_bytes

__all__ = ["Checker", "Checks", "Essay"]

FEWEST_WORDS = 20
SALAD_PERPLEXITY = 16


@dataclass(frozen=True)
class Checks:
    relevance: float
    off_topic: bool
    perplexity: float | None
    word_salad: bool


class Checker:
    name = "shipped"

    def __init__(self, device: str | None = None) -> None:
        calibration = (SHIPPED / "topic.safetensors").read_bytes()
        self._topic = from_bytes(TopicModel, calibration)
        self._reader = Reader(device)
        self.fingerprint = hashlib.sha256(self._reader.fingerprint.encode() + calibration).hexdigest()

    def check(self, essays: Sequence[Essay]) -> list[Checks]:
        return [self._check(reading) for reading in self._reader.read(essays)]

    def _check(self, reading: Reading) -> Checks:
        if not reading.draft.sentences:
            return Checks(0.0, False, None, False)
        background = self._topic.background
        score, _ = self._topic.score(
            background.essay(reading.meaning), subject_of(reading.prompt, background)
        )
        perplexity = reading.style.perplexity
        judged = len(reading.draft.keys) >= FEWEST_WORDS
        return Checks(
            sigmoid(score), judged and score < 0, perplexity, judged and (perplexity or 0) > SALAD_PERPLEXITY
        )
