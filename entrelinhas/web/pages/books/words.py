"""Changing a topic: its words, its name, and which of its passages count."""

from contextlib import suppress
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form
from fastapi.responses import Response

from entrelinhas.errors import PendingError
from entrelinhas.reports.books import headers
from entrelinhas.reports.books.study_tables import worded
from entrelinhas.reports.tables import WRITERS
from entrelinhas.web.books.choices import Chosen
from entrelinhas.web.downloads import PATIENCE, download
from entrelinhas.web.page import RequestedPage, Text

router = APIRouter()


@router.post("/topic/words/remove")
def remove_words(page: RequestedPage, choice: Chosen, words: Annotated[str, Form()]) -> Response:
    """`words` is a group, or GROUP=word."""
    page.workbench.topic_remove(page.workbench.find_topic(choice.topic), [words])
    return page.go(page.url("topic"))


@router.post("/topic/name")
def rename(page: RequestedPage, choice: Chosen, name: Text = "") -> Response:
    page.workbench.topic_rename(page.workbench.find_topic(choice.topic), name)
    return page.go(page.url("topic", topic=page.workbench.find_topic(name)))


@router.post("/topic/remove")
def remove(page: RequestedPage, topic: str) -> Response:
    page.workbench.topic_remove(topic)
    return page.go("books")


@router.post("/topic/rulings")
def rule(
    page: RequestedPage,
    choice: Chosen,
    excluded: Annotated[bool, Form()],
    occurrence: Annotated[int | None, Form()] = None,
    sense: Annotated[str | None, Form()] = None,
    use: Annotated[str | None, Form()] = None,
    back: Text = "",
) -> Response:
    workbench = page.workbench
    topic = choice.topic if occurrence is None else workbench.occurrence_place(occurrence).topic
    (workbench.topic_exclude if excluded else workbench.topic_include)(topic, sense, occurrence, use)
    return page.go(back or page.url("topic"))


@router.post("/topic/senses")
def split(page: RequestedPage, choice: Chosen, group: Text, into: Annotated[int, Form()]) -> Response:
    # The page that follows shows the work.
    with suppress(PendingError):
        page.workbench.topic_split(group, into, choice.topic)
    return page.go(page.url("topic"))


@router.get("/topic/passages.{kind}")
def passages_table(page: RequestedPage, kind: Literal["csv", "xlsx"], choice: Chosen) -> Response:
    workbench, topic = page.workbench, page.workbench.find_topic(choice.topic)
    workbench.wait_for_work(PATIENCE)
    workbench.finish_topic(topic)
    rows = worded(workbench.topic_passages(choice.sought(topic)), page.language)
    title = page.word(headers.TABLES["members"])
    return download(WRITERS[kind](rows, page.language), kind, topic, title, choice.group)


@router.get("/passages/{occurrence_id}")
def passage(page: RequestedPage, occurrence_id: int) -> Response:
    topic, book_id, sentence, position, length = page.workbench.occurrence_place(occurrence_id)
    place = {"sentence": sentence, "position": position, "length": length, "topic": topic}
    return page.go(f"read/{book_id}?{urlencode(place)}#here")
