"""The first page, and the choice of language."""

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.reports import Language
from entrelinhas.web.page import RequestedPage

router = APIRouter()


@router.get("/")
def home(page: RequestedPage) -> Response:
    return page.show(
        "home",
        counts=page.workbench.counts(),
        standings=page.workbench.standings(),
        stages=page.progress(),
        doubts=page.workbench.count_doubts(),
    )


@router.get("/language/{language}")
def choose_language(page: RequestedPage, language: Language, back: str = "") -> Response:
    return page.go(back, language=language)
