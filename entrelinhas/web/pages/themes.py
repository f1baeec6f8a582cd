"""The page on which a teacher says what a theme asks for."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.errors import InputError
from entrelinhas.web.page import Page, RequestedPage, Text

router = APIRouter()


@router.get("/themes/{prompt_id}")
def theme(page: RequestedPage, prompt_id: int, saved: bool = False) -> Response:
    return _show(page, prompt_id, saved=saved)


@router.post("/themes/{prompt_id}")
def edit(page: RequestedPage, prompt_id: int, parts: Text = "") -> Response:
    try:
        page.workbench.theme_edit(prompt_id, parts.splitlines())
    except InputError as error:
        return _show(page, prompt_id, status=400, problems=[str(error)], sent={"parts": parts}, saved=False)
    return page.go(f"themes/{prompt_id}?saved=true")


@router.post("/themes/{prompt_id}/reset")
def reset(page: RequestedPage, prompt_id: int) -> Response:
    page.workbench.theme_reset(prompt_id)
    return page.go(f"themes/{prompt_id}?saved=true")


def _show(page: Page, prompt_id: int, **values: Any) -> Response:
    return page.show("theme", theme=page.workbench.themes(prompt_id)[0], **values)
