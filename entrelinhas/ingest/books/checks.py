"""What a scholar should know of a book's text before counting in it or citing it."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.language.outline import Division, find_divisions, find_miscounts
from entrelinhas.analysis.language.word_lists import modern_words
from entrelinhas.ingest.text.vocabulary import is_word

FEWEST_WORDS, SAMPLE = 50, 2000
MOST_UNKNOWN = 0.15
MOST_NAMED = 5
EDGES = "\"'“”‘’«»()[].,;:!?…—–-_*"


def check_book(text: str) -> Iterator[str]:
    if (unknown := _unknown_words(text)) is not None:
        share, examples = unknown
        yield (
            f"{share:.0%} of its words are not Portuguese words, such as {', '.join(examples)}. It may be "
            "a poor scan, have a faulty encoding or be in another language, so its counts may be too low."
        )
    divisions = find_divisions(text)
    first = next((each for each in divisions if each.number), None)
    told = [f"the first is {_name(first)}"] if first and first.number != 1 else []
    told += [
        f"{_name(chapter)} follows {_name(previous, False)}"
        for previous, chapter in find_miscounts(divisions)
    ]
    if told:
        yield f"its chapters' numbers skip or repeat: {_listed(told)}. Passages are cited as printed."
    if doubted := [_name(each) for each in divisions if each.is_in_doubt]:
        yield f"headings seem to be missing after {_listed(doubted)}, so the passages there have no chapter."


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
    part = f" (in {division.part[:40]})" if with_part and division.part else ""
    return f"“{(division.chapter or '')[:40]}”{part}"


def _listed(items: list[str]) -> str:
    more = f"; and {len(items) - MOST_NAMED} more" if len(items) > MOST_NAMED else ""
    return "; ".join(items[:MOST_NAMED]) + more
