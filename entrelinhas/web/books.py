"""The scholar's books and topics, and the reading of a passage."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS
from entrelinhas.errors import InputError
from entrelinhas.web.desk import NotFoundError
from entrelinhas.web.uploads import uploaded
from entrelinhas.web.visit import Text, Visit, Visiting

router = APIRouter()


@router.get("/books")
def book_list(visit: Visiting) -> Response:
    return _library(visit)


@router.post("/books")
def add_books(visit: Visiting, files: Annotated[list[UploadFile], File()]) -> Response:
    loaded = visit.desk.ingest_books(uploaded(files))  # type: ignore[arg-type]
    return _library(visit, outcome=loaded.records()[0], problems=loaded.problems)


@router.post("/books/{book_id}")
def edit_book(
    visit: Visiting, book_id: int, title: Text, author: Text = "", year: Text = "", movement: Text = ""
) -> Response:
    visit.desk.books_edit(book_id, title, author, year, movement)
    return visit.go("books")


@router.post("/topics")
def add_topic(visit: Visiting, name: Text, words: Text = "") -> Response:
    try:
        groups = visit.desk.topic_add(name, [line for line in words.splitlines() if line.strip()])
    except InputError as error:
        return _library(visit, status=400, problems=[str(error)], sent={"name": name, "words": words})
    return visit.go(f"topic?{urlencode({'topic': groups.records()[0]['topic']})}")


@router.get("/passages/{occurrence_id}")
def passage(visit: Visiting, occurrence_id: int) -> Response:
    if not (found := visit.desk.records("occurrence", occurrence_id=occurrence_id)):
        raise NotFoundError(f"There is no occurrence {occurrence_id}.")
    return visit.show("passage", passage=found[0], sentences=visit.desk.records("chapter", **found[0]))


def _library(visit: Visit, **values: Any) -> Response:
    return visit.show(
        "books",
        books=visit.desk.books_list().records(),
        groups=visit.desk.topic_list().records(),
        built_in=BUILT_IN_TOPICS,
        stages=[row for row in visit.progress() if row["stage"] != "grade"],
        **values,
    )
