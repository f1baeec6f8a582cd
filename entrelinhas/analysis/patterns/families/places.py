"""An occurrence in its sentence."""

from collections.abc import Sequence
from typing import NamedTuple


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str
    morph: str
    is_capitalised: bool = False
    tense: str = ""
    """As the SQL function tense_of() gives it."""

    @property
    def is_sign(self) -> bool:
        return self.pos == "PUNCT" or not any(map(str.isalnum, self.text))

    @property
    def tag(self) -> str:
        return f"VERB[{self.tense}]" if self.pos == "VERB" and self.tense else self.pos


class Place(NamedTuple):
    """An occurrence among the tokens of its sentence, as they are stored."""

    words: Sequence[Word]
    start: int
    stop: int
    sentence_id: int = 0
    book_id: int = 0
    heads: Sequence[int | None] = ()
    relations: Sequence[str] = ()
    """Like the heads, empty where the sentence was not parsed."""

    @property
    def target(self) -> str:
        return self.text(self.start, self.stop)

    def text(self, start: int, stop: int) -> str:
        return " ".join(word.text for word in self.words[start:stop])

    def word(self, position: int) -> Word | None:
        return self.words[position] if 0 <= position < len(self.words) else None
