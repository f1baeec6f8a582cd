"""An essay as the models read it: without its title, its layout or its padding."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.text.layout import drop_headings, find_paragraphs
from entrelinhas.analysis.essays.text.padding import find_padding
from entrelinhas.analysis.essays.text.spans import Span, Word, find_sentences, find_words, flatten, keys, runs


class Sentence(NamedTuple):
    span: Span
    """Its place in the essay's own text."""
    text: str
    """What is left of it without padding, on one line."""


@dataclass(frozen=True, repr=False)
class Draft:
    essay: Essay
    paragraphs: list[Span]
    words: list[Word]
    padding: list[str | None]
    sentences: list[Sentence]

    @cached_property
    def body(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @cached_property
    def keys(self) -> list[str]:
        return keys(self.body)

    @cached_property
    def sentence_words(self) -> list[list[Word]]:
        """The words of each sentence's `text`, with their places in the essay."""
        kept = [word for word, padding in zip(self.words, self.padding, strict=True) if not padding]
        starts, found = [word.start for word in kept], []
        for span, text in self.sentences:
            words = kept[bisect_left(starts, span.start) : bisect_left(starts, span.end)]
            # An invisible character splits a word in the essay, and not in the sentence's text.
            found.append([words[min(at, len(words) - 1)] for at in range(len(keys(text)))])
        return found

    @cached_property
    def blocks(self) -> list[list[int]]:
        """The sentences that start in each paragraph. One that is all padding is left out."""
        starts = [span.start for span in self.paragraphs]
        places = range(len(self.sentences))
        grouped = groupby(places, lambda at: bisect_right(starts, self.sentences[at].span.start))
        return [list(group) for _, group in grouped]

    def passages(self, kind: str) -> list[Span]:
        """Where the text has padding of this kind."""
        found = runs([each == kind for each in self.padding])
        return [Span(self.words[run[0]].start, self.words[run[-1]].end) for run in found]

    def is_read(self, span: Span) -> bool:
        """Whether any of it is more than padding."""
        return any(span.start < each.span.end and each.span.start < span.end for each in self.sentences)

    def share(self, *kinds: str) -> float:
        return sum(map(self.padding.count, kinds)) / max(1, len(self.words))


def prepare(essay: Essay) -> Draft:
    text = essay.text
    paragraphs = drop_headings(text, find_paragraphs(text), (essay.title or "", essay.prompt_title))
    start = paragraphs[0].start if paragraphs else 0
    words = find_words(text, Span(start, len(text)))
    starts = [word.start for word in words]
    spans = find_sentences(text, start)
    ranges = [range(bisect_left(starts, span.start), bisect_left(starts, span.end)) for span in spans]
    padding = find_padding(essay, words, ranges, paragraphs[-1].start if paragraphs else 0)
    sentences = []
    for span, places in zip(spans, ranges, strict=True):
        if not all(padding[at] for at in places):
            dropped = [padding[at] is not None for at in places]
            kept = _without(text, span, words[places.start : places.stop], dropped)
            sentences.append(Sentence(span, flatten(kept)))
    return Draft(essay, paragraphs, words, padding, sentences)


def _without(text: str, span: Span, words: list[Word], dropped: list[bool]) -> str:
    parts, at = [], span.start
    for run in runs(dropped):
        if run.start == 0:
            at = words[run.stop].start
        else:
            parts.append(text[at : words[run.start - 1].end])
            at = words[run[-1]].end
    return "".join([*parts, text[at : span.end]])
