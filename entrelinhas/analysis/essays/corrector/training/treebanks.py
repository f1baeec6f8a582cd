"""Edited Brazilian news, whose syntax says which word each article, adjective and verb agrees with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.training.examples import Corrected, Slot
from entrelinhas.analysis.essays.corrector.words.lexicon import read_text

FILES = ("pt_porttinari-ud-train", "pt_porttinari-ud-dev", "pt_bosque-ud-train")
SENTENCES_A_PARAGRAPH = 3
AGREEING = ("DET", "ADJ", "VERB", "AUX")


class Word(NamedTuple):
    number: int
    pos: str
    features: str
    head: int
    relation: str


Printed = list[tuple[str, list[Word]]]
"""A sentence's tokens, each with its words: "do" has two."""


def sentences(data: Path) -> Iterator[Printed]:
    for name in FILES:
        for block in read_text(data / "treebanks" / f"{name}.conllu.xz").strip().split("\n\n"):
            # Half of Bosque is from Portugal.
            if "sent_id = CP" not in block:
                yield list(_printed(block))


def word_classes(data: Path) -> dict[str, str]:
    """The usual part of speech of each word. That of a contraction is its article's."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences(data):
        for form, words in sentence:
            word = _main(words)
            counts[form.lower()]["ADJ" if "VerbForm=Part" in word.features else word.pos] += 1
    return {form: count.most_common(1)[0][0].replace("AUX", "VERB") for form, count in counts.items()}


def paragraphs(data: Path) -> Iterator[Corrected]:
    whole = [
        each for each in sentences(data) if each[-1][0] == "." and each[0][0].istitle() and len(each) > 8
    ]
    for first in range(0, len(whole), SENTENCES_A_PARAGRAPH):
        slots: list[Slot] = []
        for sentence in whole[first : first + SENTENCES_A_PARAGRAPH]:
            words = {word.number: word for _, parts in sentence for word in parts}
            keys = {word.number: len(slots) + at for at, (_, parts) in enumerate(sentence) for word in parts}
            for form, parts in sentence:
                word = _main(parts)
                controller = keys[_controller(word, words).number] if word.pos in AGREEING else None
                slots.append(Slot(re.sub("[«»]", '"', form), key=len(slots), controller=controller))
        yield Corrected(slots)


def _printed(block: str) -> Iterator[tuple[str, list[Word]]]:
    rows = (line.split("\t") for line in block.split("\n") if re.match(r"[\d-]+\t", line))
    for row in rows:
        first, _, last = row[0].partition("-")
        parts = [next(rows) for _ in range(int(first), int(last) + 1)] if last else [row]
        yield row[1], [Word(int(part[0]), part[3], part[5], int(part[6]), part[7]) for part in parts]


def _main(words: list[Word]) -> Word:
    return next((word for word in words if word.pos in AGREEING), words[0])


def _controller(word: Word, words: dict[int, Word]) -> Word:
    """The word itself where no single word decides its form."""
    if word.relation in ("det", "amod") or (word.relation == "acl" and "VerbForm=Part" in word.features):
        return words.get(word.head, word)
    return _subject(word, words) or word


def _subject(word: Word, words: dict[int, Word]) -> Word | None:
    found = next((each for each in _children(word, words) if each.relation.startswith("nsubj")), None)
    if found is None:
        shares = word.relation.partition(":")[0] in ("aux", "cop", "conj") and word.head in words
        return _subject(words[word.head], words) if shares else None
    if "PronType=Rel" in found.features:
        found = words.get(word.head) if word.relation == "acl:relcl" else None
    is_compound = found and any(each.relation == "conj" for each in _children(found, words))
    return None if is_compound else found


def _children(word: Word, words: dict[int, Word]) -> list[Word]:
    return [each for each in words.values() if each.head == word.number]
