"""The parts of the themes."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel

from entrelinhas.web.page import OpenWorkbench
from entrelinhas.workspace.essays.themes import themes

router = APIRouter()


class Theme(BaseModel):
    prompt_id: int
    title: str
    parts: list[str]
    is_guess: bool


@router.get("/themes")
def list_themes(workbench: OpenWorkbench) -> list[Theme]:
    return [Theme(**each._asdict()) for each in themes(workbench.session())]


@router.put("/themes/{prompt_id}/parts")
def edit_parts(workbench: OpenWorkbench, prompt_id: int, parts: Annotated[list[str], Body()]) -> Theme:
    """The theme's essays are graded again."""
    workbench.theme_edit(prompt_id, parts)
    return Theme(**themes(workbench.session(), prompt_id)[0]._asdict())


@router.delete("/themes/{prompt_id}/parts")
def reset_parts(workbench: OpenWorkbench, prompt_id: int) -> Theme:
    workbench.theme_reset(prompt_id)
    return Theme(**themes(workbench.session(), prompt_id)[0]._asdict())
