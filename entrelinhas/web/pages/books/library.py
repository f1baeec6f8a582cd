"""The scholar's books and topics."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, File, Form, UploadFile
from fastapi.responses import Response

from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS
from entrelinhas.errors import InputError
from entrelinhas.web.page import Page, RequestedPage, Text
from entrelinhas.web.uploads import uploaded
from entrelinhas.workers.stages import READING

router = APIRouter()

OF_ESSAYS = ("grade", "regrade", "publish", "copies")


@router.get("/books")
@router.get("/topics")
def book_list(page: RequestedPage) -> Response:
    return _library(page)


@router.post("/books")
def add_books(
    page: RequestedPage, files: Annotated[list[UploadFile], File()], force: Annotated[bool, Form()] = False
) -> Response:
    outcome = page.workbench.upload_books(uploaded(files), force)
    return _library(page, outcome=outcome, problems=outcome.problems)


@router.post("/topics")
def add_topic(page: RequestedPage, name: Text = "", words: Text = "") -> Response:
    try:
        topic = page.workbench.add_typed_words(name, words)
    except InputError as error:
        return _library(page, status=400, problems=[str(error)], sent={"name": name, "words": words})
    return page.go(f"topic?{urlencode({'topic': topic})}")


def _library(page: Page, **values: Any) -> Response:
    revision = page.workbench.revision()
    stages = [row for row in page.progress() if row["stage"] not in OF_ESSAYS]
    return page.show(
        "books",
        revision=revision,
        books=page.workbench.books_list().records(),
        topics=page.workbench.topic_names(),
        groups=page.workbench.topic_list().records(),
        is_counting=any(row["pending"] for row in stages if row["stage"] in (*READING, "senses")),
        standing=page.workbench.standing("tagger"),
        built_in=BUILT_IN_TOPICS,
        stages=stages,
        **values,
    )
