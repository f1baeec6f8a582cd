"""The list of essays."""

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.web.essays.selection import Selected
from entrelinhas.web.page import RequestedPage

router = APIRouter()

PAGE = 50


@router.get("/essays")
def essay_list(page: RequestedPage, selection: Selected, before: int | None = None) -> Response:
    found = page.workbench.essay_list(PAGE + 1, selection, before=before)
    return page.show(
        "essays",
        essays=found[:PAGE],
        has_more=len(found) > PAGE,
        is_filtered=bool(selection.given or before),
        selection=selection,
        options=page.workbench.filter_options(selection),
        doubts=page.workbench.count_doubts(),
        standing=page.workbench.standing("grader"),
        stages=page.progress() if any(each.is_with_workers for each in found) else [],
    )
