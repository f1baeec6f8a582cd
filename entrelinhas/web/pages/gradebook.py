"""The gradebook, each student's page, and the sheets to print."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.queries.essays.selection import Selection
from entrelinhas.reports.gradebook import wording
from entrelinhas.reports.gradebook.archive import sheets_archive
from entrelinhas.reports.gradebook.grid import grids
from entrelinhas.reports.gradebook.trends import trends
from entrelinhas.reports.tables import WRITERS
from entrelinhas.web.downloads import download
from entrelinhas.web.essays.selection import Selected, SelectedStudents
from entrelinhas.web.page import RequestedPage

router = APIRouter()

MOST_ENTRIES = 1500
"""With more, and no class chosen, the page offers the classes."""


@router.get("/gradebook")
def gradebook(page: RequestedPage, selection: SelectedStudents) -> Response:
    workbench = page.workbench
    is_too_wide = selection.class_id is None and workbench.has_more_entries(selection, MOST_ENTRIES)
    return page.show(
        "gradebook/grid",
        selection=selection,
        options=workbench.filter_options(selection),
        grids=None if is_too_wide else grids(workbench.entries(selection)),
        unnamed=workbench.count_unnamed(selection),
    )


@router.get("/gradebook.{kind}")
def gradebook_file(
    page: RequestedPage, selection: SelectedStudents, kind: Literal["csv", "xlsx"]
) -> Response:
    content = WRITERS[kind](page.workbench.gradebook_spreadsheet(selection, page.language), page.language)
    return download(content, kind, page.word(wording.GRADEBOOK), *page.workbench.scope(selection))


@router.get("/students/{student_id}")
def student(page: RequestedPage, student_id: int) -> Response:
    progress = page.workbench.student_progress(student_id)
    return page.show(
        "gradebook/student",
        **progress._asdict(),
        trends=trends(progress.essays),
        labels=page.workbench.filter_options(Selection()).labels,
    )


@router.get("/sheets")
def sheets(page: RequestedPage, selection: Selected, pseudonyms: bool = False) -> Response:
    workbench = page.workbench

    def body() -> Markup:
        with workbench.essay_figures(selection, pseudonyms) as figures:
            return page.render("sheets.html", sheets=workbench.essay_sheets(figures, page.language))

    return page.show(
        "gradebook/sheets",
        selection=selection,
        options=workbench.filter_options(selection, pseudonyms),
        pseudonyms=pseudonyms,
        content=page.later(body) if selection.has_sheets else None,
    )


@router.get("/sheets.zip")
def sheets_file(page: RequestedPage, selection: Selected, pseudonyms: bool = False) -> Response:
    workbench = page.workbench
    with workbench.essay_figures(selection, pseudonyms) as figures:
        content = sheets_archive(workbench.essay_sheets(figures, page.language), page.language)
    return download(content, "zip", page.word(wording.SHEETS), *workbench.scope(selection, pseudonyms))
