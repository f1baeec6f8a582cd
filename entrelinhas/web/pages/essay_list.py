"""The list of essays."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.ingest.cleaning import fold
from entrelinhas.web.page import Page, RequestedPage

router = APIRouter()

PAGE = 50


@router.get("/essays")
def essay_list(
    page: RequestedPage,
    class_name: str = "",
    search: str = "",
    review: bool = False,
    before: int | None = None,
) -> Response:
    filters = {"class_name": class_name or None, "search": fold(search) or None, "review": review}
    return show_list(page, filters | {"before": before})


def show_list(page: Page, filters: dict[str, Any], **values: Any) -> Response:
    found = page.workbench.essay_list(PAGE + 1, **filters)
    return page.show(
        "essays",
        essays=found[:PAGE],
        has_more=len(found) > PAGE,
        is_filtered=any(filters.values()),
        standing=page.workbench.standing("grader"),
        classes=page.workbench.classes(),
        prompts=page.workbench.recent_prompts(),
        stages=page.progress() if any(each["status"] in ("pending", "failed") for each in found) else [],
        **values,
    )
