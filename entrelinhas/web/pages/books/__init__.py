"""The scholar's pages."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse, Response

from entrelinhas.web.page import RequestedPage

router = APIRouter()


@router.get("/books/revision")
def revision(page: RequestedPage) -> Response:
    """What each of them asks while it is open, to learn that its numbers are out of date."""
    return PlainTextResponse(page.workbench.revision())
