"""Each book's characters, who speaks of whom, and one character."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import Response

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.books.pages.cast import Member
from entrelinhas.reports.books import pictures, reading_tables
from entrelinhas.reports.books.pictures import Count
from entrelinhas.reports.books.wording import FACETS, Wording
from entrelinhas.translation import Message
from entrelinhas.web.books.address import Address, in_the_book
from entrelinhas.web.books.answers import Results, answer, one_sheet, passages
from entrelinhas.web.page import Page, RequestedPage

router = APIRouter()

BOOKS, LEADING, SPEAKERS = 5, 10, 12
UNNAMED = ("narration", "unknown")


class Listing(Address):
    tab: Literal["cast", "voices"] = "cast"


class Mentions(Address):
    speaker: str = ""


@router.get("/characters")
def characters(page: RequestedPage, asked: Annotated[Listing, Query()]) -> Response:
    find = partial(_cast if asked.tab == "cast" else _voices, page, asked)
    return answer(page, asked, "characters", find, attributes=page.workbench.character_attributes())


@router.get("/characters/{character_id}")
def character(page: RequestedPage, character_id: int, asked: Annotated[Mentions, Query()]) -> Response:
    member = find_member(page, character_id)
    chapters = page.workbench.book_chapters(member.book_id)
    return answer(
        page,
        asked,
        "character",
        partial(_mentions, page, asked, member),
        member=member,
        parts_of_book=list(dict.fromkeys(chapter.part for chapter in chapters if chapter.part)),
        attributes=page.workbench.character_attributes(),
    )


def find_member(page: Page, character_id: int) -> Member:
    for member in page.workbench.cast_members(None, None, character_id):
        return member
    raise NotFoundError(Message("This character is no longer here. It may have been merged or removed."))


def _books(page: Page, asked: Address) -> dict[int, str]:
    """The titles of those that were chosen, in the order of their years."""
    (corpus,), titles = page.workbench.ready_corpora(asked.where, [], []), page.workbench.shelf().titles
    return {id_: title for id_, title in titles.items() if corpus.book_ids is None or id_ in corpus.book_ids}


def _members(
    page: Page, asked: Address, book_ids: Iterable[int]
) -> tuple[dict[int, list[Member]], str | None]:
    """Those whom each book mentions in the chosen voice, and that scope."""
    found: dict[int, list[Member]] = {book_id: [] for book_id in book_ids}
    (corpus,) = page.workbench.ready_corpora(
        [*asked.conditions, *(f"book_id={id_}" for id_ in found)], [], []
    )
    for member in page.workbench.cast_members(*corpus):
        if member.mentions or not corpus.scope:
            found[member.book_id].append(member)
    return found, corpus.scope


def _cast(page: Page, asked: Listing) -> Results:
    titles, wording = _books(page, asked), Wording(page.language)
    shown, sheet = one_sheet(list(titles), asked, BOOKS)

    def rows() -> Iterator[dict[str, object]]:
        for book_id, members in _members(page, asked, titles)[0].items():
            yield from (reading_tables.character(each, titles[book_id], wording) for each in members)

    values = {
        "books": _members(page, asked, shown)[0],
        "sheet": sheet,
        "most": LEADING if len(titles) > 1 else None,
    }
    return Results("cast", values, [Message("Characters")], rows)


def _voices(page: Page, asked: Listing) -> Results:
    titles, wording = _books(page, asked), Wording(page.language)

    def rows() -> Iterator[dict[str, object]]:
        books, scope = _members(page, asked, titles)
        for book_id, members in books.items():
            names: dict[int | None, str] = {each.character_id: each.name for each in members}
            for (speaker, character_id), number in _named_by(page, members, scope).most_common():
                yield {
                    FACETS["book"]: titles[book_id],
                    FACETS["speaker"]: wording.value("speaker", speaker),
                    Message("Character named"): names[character_id],
                    Message("Mentions"): number,
                }

    shown, sheet = one_sheet(list(titles), asked, BOOKS)
    books, scope = _members(page, asked, shown)
    matrices = [
        (titles[book_id], members[:LEADING], _matrix(page, asked, members[:LEADING], scope))
        for book_id, members in books.items()
    ]
    values = {"matrices": matrices, "sheet": sheet, "leading": LEADING, "speakers": SPEAKERS}
    return Results("voices", values, [Message("Who speaks of whom")], rows)


def _named_by(page: Page, members: list[Member], scope: str | None) -> Counter[tuple[str | None, int | None]]:
    hits = page.workbench.mention_hits([each.character_id for each in members], scope)
    return Counter((hit.value, hit.character_id) for hit in hits)


def _matrix(
    page: Page, asked: Address, members: list[Member], scope: str | None
) -> list[tuple[str, list[Count]]]:
    found, wording = _named_by(page, members, scope), Wording(page.language)
    totals = Counter(speaker for speaker, _ in found.elements())
    named = [speaker for speaker, _ in totals.most_common() if speaker not in UNNAMED][:SPEAKERS]
    return [
        (
            wording.value("speaker", speaker),
            [_cell(asked, found[speaker, id_], speaker, id_) for id_, *_ in members],
        )
        for speaker in (UNNAMED[0], *named, UNNAMED[1])
        if totals[speaker]
    ]


def _cell(asked: Address, number: int, speaker: str | None, character_id: int) -> Count:
    return Count(
        number, asked.link(f"characters/{character_id}", where=None, speaker=speaker) if number else None
    )


def _mentions(page: Page, asked: Mentions, member: Member) -> Results:
    (corpus,) = page.workbench.ready_corpora([*asked.conditions, f"book_id={member.book_id}"], [], [])
    hits = page.workbench.mention_hits([member.character_id], corpus.scope)
    speakers = Counter(hit.value for hit in hits).most_common()
    hits = [hit for hit in hits if asked.speaker in ("", hit.value)]
    speaker = asked.speaker and Wording(page.language).value("speaker", asked.speaker)
    results = passages(page, asked, hits, (Message("Mentions"), member.name, speaker))
    strips = pictures.strips(hits, page.workbench.corpus_pieces(corpus, "book"))
    values = {"strips": strips, "slices": pictures.SLICES, "tick_link": in_the_book, "speakers": speakers}
    return results._replace(
        template="mentions", values=results.values | values | {"count_link": lambda _: None}
    )
