"""The parts of the themes."""

from typing import Annotated

from fastapi import APIRouter, Body

from entrelinhas.web.page import OpenWorkbench
from entrelinhas.workspace.essays.themes import Theme

router = APIRouter()


@router.get("/themes")
def list_themes(workbench: OpenWorkbench) -> list[Theme]:
    return workbench.themes()


@router.put("/themes/{prompt_id}/parts")
def edit_parts(workbench: OpenWorkbench, prompt_id: int, parts: Annotated[list[str], Body()]) -> Theme:
    """The theme's essays are graded again."""
    workbench.theme_edit(prompt_id, parts)
    return workbench.themes(prompt_id)[0]


@router.delete("/themes/{prompt_id}/parts")
def reset_parts(workbench: OpenWorkbench, prompt_id: int) -> Theme:
    workbench.theme_reset(prompt_id)
    return workbench.themes(prompt_id)[0]
