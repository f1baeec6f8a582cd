"""Tables to put in a paper. Their headers and codes are messages, which the download translates."""

from collections.abc import Iterable, Mapping, Sequence

from entrelinhas.queries.books.pages.cast import Member
from entrelinhas.queries.books.pages.passages import Passage
from entrelinhas.queries.books.sketches import Filler
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.books.pictures import Frequency
from entrelinhas.reports.books.wording import FACETS, VOICES, Wording
from entrelinhas.translation import Message

HITS = Message("Occurrences")


def table(records: Iterable[Mapping[str, object]], wording: Wording) -> Rows:
    def cell(value: object) -> object:
        if isinstance(value, str):
            return wording.say(value)
        return round(value, 3) if isinstance(value, float) else value

    listed = list(records)
    header = [wording.say(name) for first in listed[:1] for name in first]
    return Rows(header, [tuple(map(cell, record.values())) for record in listed])


def passage(found: Passage) -> dict[str, object]:
    filler: dict[str, object] = {Message("Related word"): found.text[found.filler_start : found.filler_stop]}
    return {
        FACETS["author"]: found.author,
        FACETS["book"]: found.title,
        Message("Year"): found.year,
        Message("Part of the book"): found.part,
        FACETS["chapter"]: found.chapter,
        Message("Left context"): found.text[: found.start].strip(),
        Message("Words found"): found.text[found.start : found.stop],
        Message("Right context"): found.text[found.stop :].strip(),
        **({} if found.filler_start is None else filler),
        Message("Whole sentence"): found.text,
        FACETS["speech"]: VOICES["speech" if found.is_speech else "narration"],
        FACETS["speaker"]: VOICES.get(found.speaker or "", found.speaker),
    }


def frequency(row: Frequency, by: str, wording: Wording) -> dict[str, object]:
    own: dict[str, object] = {FACETS.get(by, by): wording.value(by, row.value), HITS: row.hits}
    if row.words is None:
        return own | {Message("Percentage of the occurrences"): row.rate}
    return own | {Message("Words of text"): row.words, Message("Per 10,000 words"): row.rate}


def filler(row: Filler, node: str, sides: Sequence[str], wording: Wording) -> dict[str, object]:
    own: dict[str, object] = {
        Message("Grammatical relation"): wording.relation(row.relation, node),
        Message("Word or class"): row.filler,
        Message("Lemmas counted"): ", ".join(row.lemmas),
    }
    if len(sides) == 1:
        own |= {HITS: row.count, "logDice": row.log_dice}
    else:
        own |= compared(sides, (row.count, row.other_count), row.log_likelihood, row.log_ratio)
    return own | {Message("Example"): row.example.strip(), Message("Book of the example"): row.book}


def compared(
    sides: Sequence[str], counts: Sequence[int], likelihood: float, ratio: float | None
) -> dict[str, object]:
    return {
        Message("Occurrences in A ({name})", name=sides[0]): counts[0],
        Message("Occurrences in B ({name})", name=sides[1]): counts[1],
        Message("Log-likelihood"): likelihood,
        Message("log₂ of the ratio of rates, A to B"): ratio,
    }


def character(member: Member, book: str, wording: Wording) -> dict[str, object]:
    return {
        FACETS["book"]: book,
        Message("Character"): member.name,
        Message("Mentions"): member.mentions,
        Message("Forms of the name"): ", ".join(member.aliases),
        Message("Attributes"): "; ".join(wording.attribute(*pair) for pair in member.attributes.items()),
        Message("Nouns beside the name"): ", ".join(member.described_as),
    }
