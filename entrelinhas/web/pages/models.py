"""The page on which stored results move to this release's models."""

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.web.page import RequestedPage

router = APIRouter()


@router.get("/models")
def models(page: RequestedPage) -> Response:
    return page.show("models", standings=page.workbench.standings(), stages=page.progress())


@router.post("/models/upgrade/{role}")
def upgrade(page: RequestedPage, role: str) -> Response:
    page.workbench.models_upgrade(role)
    return page.go("models")
