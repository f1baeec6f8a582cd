"""The scholar's books and topics, and the reading of a passage."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS
from entrelinhas.errors import InputError
from entrelinhas.web.page import Page, RequestedPage, Text
from entrelinhas.web.uploads import uploaded

router = APIRouter()


@router.get("/books")
def book_list(page: RequestedPage) -> Response:
    return _library(page)


@router.post("/books")
def add_books(page: RequestedPage, files: Annotated[list[UploadFile], File()]) -> Response:
    loaded = page.workbench.ingest_books(uploaded(files))  # type: ignore[arg-type]
    return _library(page, outcome=loaded.records()[0], problems=loaded.problems)


@router.post("/books/{book_id}")
def edit_book(
    page: RequestedPage, book_id: int, title: Text, author: Text = "", year: Text = "", movement: Text = ""
) -> Response:
    page.workbench.books_edit(book_id, title, author, year, movement)
    return page.go("books")


@router.post("/topics")
def add_topic(page: RequestedPage, name: Text, words: Text = "") -> Response:
    try:
        groups = page.workbench.topic_add(name, [line for line in words.splitlines() if line.strip()])
    except InputError as error:
        return _library(page, status=400, problems=[str(error)], sent={"name": name, "words": words})
    return page.go(f"topic?{urlencode({'topic': groups.records()[0]['topic']})}")


@router.get("/passages/{occurrence_id}")
def passage(page: RequestedPage, occurrence_id: int) -> Response:
    found, sentences = page.workbench.passage(occurrence_id)
    return page.show("passage", passage=found, sentences=sentences)


def _library(page: Page, **values: Any) -> Response:
    return page.show(
        "books",
        books=page.workbench.books_list().records(),
        groups=page.workbench.topic_list().records(),
        standing=page.workbench.standing("tagger"),
        built_in=BUILT_IN_TOPICS,
        stages=[
            row for row in page.progress() if row["stage"] not in ("grade", "regrade", "publish", "copies")
        ],
        **values,
    )
