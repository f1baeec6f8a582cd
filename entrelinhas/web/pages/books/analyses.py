"""Saving, listing and exporting analyses."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.errors import InputError
from entrelinhas.reports.books import headers
from entrelinhas.reports.books.study_tables import worded
from entrelinhas.reports.tables import WRITERS
from entrelinhas.web.books.choices import Chosen
from entrelinhas.web.downloads import PATIENCE, download
from entrelinhas.web.page import Page, RequestedPage, Text

router = APIRouter()

Table = Literal["families", "members", "sketches", "distribution", "keyness"]


@router.get("/analyses")
def analysis_list(page: RequestedPage) -> Response:
    return _analyses(page)


@router.post("/analyses")
def save(page: RequestedPage, choice: Chosen, name: Text = "") -> Response:
    page.workbench.wait_for_work(PATIENCE)
    try:
        page.workbench.analysis_save(
            name, choice.topic, focus=choice.focus, reference=choice.reference, **choice.options
        )
    except InputError as error:
        return _analyses(page, status=400, problems=[str(error)], sent={"name": name})
    return page.go("analyses")


@router.post("/analyses/remove")
def remove(page: RequestedPage, name: Text = "") -> Response:
    page.workbench.analysis_remove(name)
    return page.go("analyses")


@router.get("/analyses/document.{kind}")
def document(page: RequestedPage, kind: Literal["html", "md", "json"], name: str) -> Response:
    with TemporaryDirectory() as folder:
        page.workbench.analysis_export(name, path := Path(folder, f"analysis.{kind}"), page.language)
        return download(path.read_bytes(), kind, name)


@router.get("/analyses/tables/{table}.{kind}")
def saved_table(page: RequestedPage, table: Table, kind: Literal["csv", "xlsx"], name: str) -> Response:
    rows = page.workbench.analysis_show(name, **({} if table == "families" else {table: True}))
    content = WRITERS[kind](worded(rows, page.language, table), page.language)
    return download(content, kind, name, page.word(headers.TABLES[table]))


def _analyses(page: Page, **values: Any) -> Response:
    return page.show("study/analyses", analyses=page.workbench.analysis_list().records(), **values)
