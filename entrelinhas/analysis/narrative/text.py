"""A tagged text as one run of tokens."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple


class Word(NamedTuple):
    form: str
    modern: str
    lemma: str
    pos: str
    morph: str
    is_word: bool
    """False for punctuation."""

    @property
    def is_capitalised(self) -> bool:
        return self.form[:1].isupper()

    @property
    def is_finite(self) -> bool:
        return "VerbForm=Fin" in self.morph

    @property
    def is_past(self) -> bool:
        """In a tense that narrates."""
        return "Mood=Ind" in self.morph and self.feature("Tense") in ("Past", "Imp", "Pqp")

    def feature(self, name: str) -> str:
        return f"|{self.morph}".partition(f"|{name}=")[2].partition("|")[0]


NOTHING = Word("", "", "", "", "", False)


@dataclass
class Text:
    """A token is named by its index in `words`."""

    words: list[Word] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """Characters from the start of the book."""
    heads: list[int | None] = field(default_factory=list)
    """Positions in the sentence."""
    deps: list[str | None] = field(default_factory=list)
    """All None for a book that was tagged without a parser."""
    sentence_starts: list[int] = field(default_factory=list)
    paragraphs: list[range] = field(default_factory=list)
    """Headings are in none."""
    _last_paragraph: int | None = None

    def add(
        self,
        words: Sequence[Word],
        starts: Sequence[int],
        heads: Sequence[int | None],
        deps: Sequence[str | None],
        paragraph: int | None,
    ) -> range:
        """Adds a sentence of the paragraph with that number, or with None, a heading."""
        self.sentence_starts.append(first := len(self.words))
        self.words += words
        self.starts += starts
        self.heads += heads
        self.deps += deps
        if paragraph is not None:
            start = self.paragraphs.pop().start if paragraph == self._last_paragraph else first
            self.paragraphs.append(range(start, len(self.words)))
        self._last_paragraph = paragraph
        return range(first, len(self.words))

    def __getitem__(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else NOTHING

    def sentence_number(self, at: int) -> int:
        return bisect_right(self.sentence_starts, at) - 1

    def sentence(self, at: int) -> range:
        number = self.sentence_number(at)
        return range(*[*self.sentence_starts[number : number + 2], len(self.words)][:2])

    def sentences(self, span: range) -> Iterator[range]:
        """The span, cut wherever a sentence starts."""
        inner = self.sentence_starts[
            self.sentence_number(span.start) + 1 : self.sentence_number(span.stop - 1) + 1
        ]
        return (range(*ends) for ends in pairwise([span.start, *inner, span.stop]))

    def head(self, at: int) -> int | None:
        position = self.heads[at]
        return None if position is None else self.sentence(at).start + position

    def dependents(self, at: int, *deps: str) -> list[int]:
        sentence = self.sentence(at)
        return [
            each for each in sentence if self.heads[each] == at - sentence.start and self.deps[each] in deps
        ]

    def is_spaced(self, at: int) -> bool:
        """Whether white space comes before it."""
        return not 0 < at < len(self.words) or self.starts[at - 1] + len(self[at - 1].form) < self.starts[at]

    def spelt(self, span: range) -> str:
        pieces, end = [], self.starts[span.start]
        for start, word in zip(
            self.starts[span.start : span.stop], self.words[span.start : span.stop], strict=True
        ):
            pieces.append(f" {word.form}" if start > end else word.form)
            end = start + len(word.form)
        return "".join(pieces)
