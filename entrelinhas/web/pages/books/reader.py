"""A chapter to read, with a topic marked in it and a citation of one sentence."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import Field

from entrelinhas.reports.books import citations
from entrelinhas.reports.books.marking import runs
from entrelinhas.reports.books.wording import Wording
from entrelinhas.web.books.address import Address, address, own_page
from entrelinhas.web.page import Page, RequestedPage

router = APIRouter()


class Reading(Address):
    sentence: int | None = None
    position: int | None = Field(None, ge=0, lt=2**16)
    """With `length`, the sentence's tokens that were searched for."""
    length: int = Field(1, ge=1, lt=2**16)
    at: int = 0
    """Where no sentence is chosen, the position in the book of one to show."""
    topic: str | None = None
    back: str = ""


@router.get("/read/{book_id}")
def read(page: RequestedPage, book_id: int, asked: Annotated[Reading, Query()]) -> Response:
    topics, revision = page.workbench.topic_names(), page.workbench.revision()
    topic = asked.topic if asked.topic in topics else page.workbench.likeliest_topic(asked.sentence, "")
    leaf = page.workbench.open_book(book_id, asked.sentence, asked.at, topic, (asked.position, asked.length))
    back = own_page(asked.back or _came_from(page))

    def link(book_id: int = book_id, **place: int) -> str:
        return address(f"read/{book_id}", **place, topic=topic, voice=asked.voice, back=back)

    part, chapter = leaf.chapters[leaf.number][2:] if leaf.chapters else (None, None)
    return page.show(
        "reading/reader",
        asked=asked,
        leaf=leaf,
        revision=revision,
        targets=page.workbench.targets_in(leaf.chosen.sentence_id, topic) if leaf.chosen else [],
        runs=runs,
        quotation=citations.quotation,
        link=link,
        back=back,
        topic=topic,
        topics=topics,
        groups=page.workbench.group_names(topic),
        titles=page.workbench.shelf().titles,
        wording=Wording(page.language),
        in_text=citations.in_text(leaf.book, part, chapter),
        reference=citations.reference(leaf.book),
        stages=page.progress() if leaf.is_pending else [],
    )


def _came_from(page: Page) -> str:
    """The page that linked here, unless that was the reader itself."""
    referrer = urlsplit(page.request.headers.get("referer", ""))
    path = referrer.path.removeprefix(f"{page.root}/")
    return "" if path.startswith("read/") else f"{path}?{referrer.query}".rstrip("?")
