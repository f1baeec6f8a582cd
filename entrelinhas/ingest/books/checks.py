"""What a scholar should know of a book's text before counting in it or citing it."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.language.outline import Division, find_divisions, find_miscounts
from entrelinhas.analysis.language.word_lists import modern_words
from entrelinhas.ingest.text.vocabulary import is_word
from entrelinhas.translation import Message

FEWEST_WORDS, SAMPLE = 50, 2000
MOST_UNKNOWN = 0.15
MOST_NAMED = 5
EDGES = "\"'“”‘’«»()[].,;:!?…—–-_*"


def check_book(text: str) -> Iterator[str]:
    yield from check_words(text)
    divisions = find_divisions(text)
    first = next((each for each in divisions if each.number), None)
    if first and first.number != 1:
        yield Message("the first numbered chapter is {chapter}.", chapter=_name(first))
    if told := [
        f"{_name(previous, False)} → {_name(chapter)}" for previous, chapter in find_miscounts(divisions)
    ]:
        yield Message(
            "its chapters' numbers skip or repeat: {places}. Passages are cited as printed.",
            places=_listed(told),
        )
    if doubted := [_name(each) for each in divisions if each.is_in_doubt]:
        yield Message(
            "headings seem to be missing after {places}, so the passages there have no chapter.",
            places=_listed(doubted),
        )


def check_words(text: str) -> Iterator[str]:
    if (unknown := _unknown_words(text)) is not None:
        share, examples = unknown
        yield Message(
            "{share:.0%} of its words are not Portuguese words, such as {examples}. It may be a poor scan, "
            "have a faulty encoding or be in another language, so its counts may be too low.",
            share=share,
            examples=", ".join(examples),
        )


def _unknown_words(text: str) -> tuple[float, list[str]] | None:
    """Their share, with examples, if it is high. Names are not counted."""
    tokens = re.split(r"[\s—–―‑-]+", text)
    sample = (token.strip(EDGES) for token in tokens[:: len(tokens) // SAMPLE + 1])
    words = [
        each for each in sample if each and not (each.istitle() and each.isalpha()) and not each.isdecimal()
    ]
    most = MOST_UNKNOWN * len(words)
    # The short list spares most books the reading of the dictionary.
    unknown = [word for word in words if word.lower() not in modern_words()]
    if len(words) < FEWEST_WORDS or len(unknown) <= most:
        return None
    unknown = [word for word in unknown if not is_word(re.sub(r"^\w{1,3}['’]", "", word))]
    examples = [repr(word[:20]) for word in dict.fromkeys(unknown)][:3]
    return (len(unknown) / len(words), examples) if len(unknown) > most else None


def _name(division: Division, with_part: bool = True) -> str:
    part = f" ({division.part[:40]})" if with_part and division.part else ""
    return f"“{(division.chapter or '')[:40]}”{part}"


def _listed(items: list[str]) -> str:
    more = f" (+{len(items) - MOST_NAMED})" if len(items) > MOST_NAMED else ""
    return "; ".join(items[:MOST_NAMED]) + more
