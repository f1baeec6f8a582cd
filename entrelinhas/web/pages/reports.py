"""The reports inside the workbench, and as downloads."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.errors import NotFoundError
from entrelinhas.reports.books import headers, study_tables
from entrelinhas.reports.gradebook import wording
from entrelinhas.reports.gradebook.spreadsheets import worded
from entrelinhas.reports.rendering import render_report
from entrelinhas.reports.tables import WRITERS
from entrelinhas.web.books.choices import Chosen, Subject
from entrelinhas.web.downloads import PATIENCE, download
from entrelinhas.web.essays.selection import Selected
from entrelinhas.web.page import RequestedPage

router = APIRouter()

Kind = Literal["csv", "xlsx"]


@router.get("/reports/essays")
def essays_report(page: RequestedPage, selection: Selected, pseudonyms: bool = False) -> Response:
    workbench, page.subject = page.workbench, "essays"

    def body() -> Markup:
        with workbench.essay_figures(selection, pseudonyms) as figures:
            return page.render("essays.html", figures=figures)

    return page.show(
        "gradebook/results",
        selection=selection,
        options=workbench.filter_options(selection, pseudonyms),
        pseudonyms=pseudonyms,
        content=page.later(body),
    )


@router.get("/files/essays")
def essays_report_file(page: RequestedPage, selection: Selected, pseudonyms: bool = False) -> Response:
    with page.workbench.essay_figures(selection, pseudonyms) as figures:
        html = render_report("essays", page.language, figures=figures)
    scope = page.workbench.scope(selection, pseudonyms)
    return download(html.encode(), "html", page.word(wording.REPORTS["essays"]), *scope)


@router.get("/tables/essays/{figure}.{kind}")
def essays_table(
    page: RequestedPage, figure: str, kind: Kind, selection: Selected, pseudonyms: bool = False
) -> Response:
    with page.workbench.essay_figures(selection, pseudonyms) as figures:
        if figure not in figures or figure not in wording.TABLES:
            raise NotFoundError(f"There is no table {figure!r}.")
        content = WRITERS[kind](worded(figures.rows(figure), page.language, figure), page.language)
    scope = page.workbench.scope(selection, pseudonyms)
    return download(content, kind, page.word(wording.TABLES[figure]), *scope)


@router.get("/reports/{subject}")
def report(page: RequestedPage, subject: Literal["corpus", "model"], choice: Chosen) -> Response:
    workbench, page.subject = page.workbench, subject

    def body() -> Markup:
        with choice.figures(workbench, subject) as figures:
            return page.render(f"{subject}.html", figures=figures)

    has_content = subject != "model" or workbench.counts()["has_human_grades"]
    revision = workbench.revision() if subject == "corpus" else None
    return page.show(
        "report", subject=subject, revision=revision, content=page.later(body) if has_content else None
    )


@router.get("/files/{subject}")
def report_file(page: RequestedPage, subject: Subject, choice: Chosen) -> Response:
    workbench, language = page.workbench, page.language
    workbench.wait_for_work(PATIENCE)
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.html")
        if subject == "patterns":
            chosen = {"focus": choice.focus, "reference": choice.reference, "axis": choice.axis_words}
            workbench.report_patterns(path, choice.topic, **chosen, language=language, **choice.options)
        elif subject == "corpus":
            workbench.report_corpus(path, choice.topic, language=language)
        else:
            workbench.report_model(path, collection=choice.collection, language=language)
        return download(path.read_bytes(), "html", page.word(wording.REPORTS[subject]), choice.topic)


@router.get("/tables/{subject}/{figure}.{kind}")
def table(page: RequestedPage, subject: Subject, figure: str, kind: Kind, choice: Chosen) -> Response:
    workbench = page.workbench
    workbench.wait_for_work(PATIENCE)
    # A page shows only some of the families, and its tables have them all.
    more: dict[str, object] = {"leading": None, "most_different": None}
    if figure == "word_by_word":
        more |= workbench.word_pairs(choice.mining(workbench), choice.pattern_id)
    titles, word = (wording.TABLES, worded) if subject == "model" else (headers.TABLES, study_tables.worded)
    with choice.figures(workbench, subject, **more) as figures:
        if figure not in figures or figure not in titles:
            raise NotFoundError(f"There is no table {figure!r}.")
        rows = word(figures.rows(figure), page.language, figure)
    return download(WRITERS[kind](rows, page.language), kind, choice.topic, page.word(titles[figure]))
