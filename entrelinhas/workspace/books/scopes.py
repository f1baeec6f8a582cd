"""Reads a condition on what is inside a book: its parts, chapters, speech and speakers."""

import re
from collections.abc import Callable

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.books import scopes
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.session import Session

DIVISIONS = ("part", "chapter")
VOICES = ("speech", "speaker")
OF_SPEAKER = "speaker."
NOBODY = ["narration", "unknown"]
SPEECH = {"speech": "speech", "yes": "speech", "true": "speech", "sim": "speech"} | {
    "narration": "narration", "no": "narration", "false": "narration", "não": "narration"
}  # fmt: skip


def inner_facets(session: Session, asked: str) -> list[str]:
    """The speakers' attributes are looked up only if they are asked for."""
    if fold(asked).startswith(VOICES):
        session.catch_up("narrate")
    attributes = dict(scopes.attributes(session.connection)) if "." in asked else []
    return [*DIVISIONS, *VOICES, *(OF_SPEAKER + name for name in attributes)]


def inner_values(session: Session, facet: str, wanted: str, book_ids: list[int] | None) -> set[str]:
    """The stored values that the user's one stands for."""
    connection = session.connection
    if facet == "speech":
        return {SPEECH[resolve(wanted, SPEECH, "speech")]}
    if facet in DIVISIONS:
        return _headings(scopes.headings(connection, facet, book_ids), facet, wanted)
    if facet == "speaker":
        known = [*scopes.speakers(connection, book_ids), *zip(NOBODY, NOBODY, strict=True)]
    else:
        values = [
            value for name, value in scopes.attributes(connection) if OF_SPEAKER + name == facet
        ] + NOBODY
        known = list(zip(values, values, strict=True))
    found = {value for written, value in known if fold(written) == fold(wanted)}
    return found or {resolve(wanted, sorted({written for written, _ in known}), facet)}


def number_test(wanted: str) -> Callable[[int | None], bool] | None:
    """For a span such as 1860..1880, either end of which may be missing."""
    if not (span := re.fullmatch(r"(\d{0,9})\.\.(\d{0,9})", wanted)):
        return None
    low, high = int(span[1] or 0), float(span[2] or "inf")
    return lambda number: number is not None and low <= number <= high


def _headings(headings: list[str], facet: str, wanted: str) -> set[str]:
    """By the whole heading, or by its number however it is written: XIV, 14 or 10..14."""
    from entrelinhas.analysis.language.headings import find_blocks

    def number(heading: str) -> int | None:
        return next((block.number for block in find_blocks(heading)), None)

    in_figures = re.sub(r"\b[IVXLC]+\b", lambda roman: str(number(roman[0])), wanted.upper())
    if test := number_test(f"{in_figures}..{in_figures}" if in_figures.isdecimal() else in_figures):
        found = {heading for heading in headings if test(number(heading))}
        if not found:
            raise InputError(Message("These books have no {what} numbered {name}.", what=facet, name=wanted))
        return found
    return {each for each in headings if fold(each) == fold(wanted)} or {resolve(wanted, headings, facet)}
