"""Each book's characters, who speaks of whom, and one character."""

from collections import Counter, defaultdict
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import Response

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.reading.cast import Member
from entrelinhas.reports.reading import pictures, tables
from entrelinhas.reports.reading.pictures import Count
from entrelinhas.reports.reading.wording import FACETS, Wording
from entrelinhas.translation import Message
from entrelinhas.web.page import Page, RequestedPage
from entrelinhas.web.reading.address import Address, in_the_book
from entrelinhas.web.reading.answers import Results, answer, one_sheet, passages
from entrelinhas.workspace.books.subcorpora import Subcorpus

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


def _by_book(page: Page, asked: Address) -> tuple[dict[int, list[Member]], Subcorpus]:
    """The books in the order of their years, each with those whom it mentions in the chosen voice."""
    (corpus,), found = page.workbench.ready_corpora(asked.conditions, [], []), defaultdict(list)
    for member in page.workbench.cast_members(*corpus):
        if member.mentions or not corpus.scope:
            found[member.book_id].append(member)
    titles = page.workbench.shelf().titles
    return {id_: found[id_] for id_ in titles if corpus.book_ids is None or id_ in corpus.book_ids}, corpus


def _cast(page: Page, asked: Listing) -> Results:
    (books, _), titles, wording = _by_book(page, asked), page.workbench.shelf().titles, Wording(page.language)
    shown, sheet = one_sheet(list(books.items()), asked, BOOKS)
    return Results(
        "cast",
        {"books": shown, "sheet": sheet, "most": LEADING if len(books) > 1 else None},
        [Message("Characters")],
        lambda: (tables.character(each, titles[id_], wording) for id_, own in books.items() for each in own),
    )


def _voices(page: Page, asked: Listing) -> Results:
    (books, corpus), titles, wording = (
        _by_book(page, asked),
        page.workbench.shelf().titles,
        Wording(page.language),
    )

    def counts(members: list[Member]) -> Counter[tuple[str | None, int | None]]:
        hits = page.workbench.mention_hits([each.character_id for each in members], corpus.scope)
        return Counter((hit.value, hit.character_id) for hit in hits)

    def matrix(members: list[Member]) -> list[tuple[str, list[Count]]]:
        found, totals = counts(members), Counter[str | None]()
        for (speaker, _), number in found.items():
            totals[speaker] += number
        named = [speaker for speaker, _ in totals.most_common() if speaker not in UNNAMED][:SPEAKERS]
        return [
            (
                wording.value("speaker", speaker),
                [_cell(asked, found[speaker, id_], speaker, id_) for id_, *_ in members],
            )
            for speaker in (UNNAMED[0], *named, UNNAMED[1])
            if totals[speaker]
        ]

    def rows() -> list[dict[str, object]]:
        names = {each.character_id: each.name for own in books.values() for each in own}
        return [
            {
                FACETS["book"]: titles[book_id],
                FACETS["speaker"]: wording.value("speaker", speaker),
                Message("Character named"): names[character_id or 0],
                Message("Mentions"): number,
            }
            for book_id, own in books.items()
            for (speaker, character_id), number in counts(own).most_common()
        ]

    shown, sheet = one_sheet([pair for pair in books.items() if pair[1]], asked, BOOKS)
    matrices = [(titles[id_], own[:LEADING], matrix(own[:LEADING])) for id_, own in shown]
    values = {"matrices": matrices, "sheet": sheet, "leading": LEADING, "speakers": SPEAKERS}
    return Results("voices", values, [Message("Who speaks of whom")], rows)


def _cell(asked: Address, number: int, speaker: str | None, character_id: int) -> Count:
    return Count(number, asked.link(f"characters/{character_id}", speaker=speaker) if number else None)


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
