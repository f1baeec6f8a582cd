"""The reports inside the workbench, and as downloads."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.errors import NotFoundError
from entrelinhas.reports.tables import WRITERS
from entrelinhas.web.choices import Chosen, Subject
from entrelinhas.web.page import RequestedPage

router = APIRouter()

DOWNLOAD_PATIENCE = 120
# Figures that only a page can ask for, as it gives them inputs of its own.
NOT_TABLES = ("points", "sheets", "marks_on_sheets", "reasons_on_sheets", "examples")


@router.get("/reports/{subject}")
def report(page: RequestedPage, subject: Literal["essays", "corpus", "model"], choice: Chosen) -> Response:
    workbench, page.subject = page.workbench, subject

    def body() -> Markup:
        with choice.figures(workbench, subject) as figures:
            return page.render(f"{subject}.html", figures=figures)

    counts = workbench.counts()
    return page.show(
        "report",
        subject=subject,
        choice=choice,
        classes=workbench.classes() if subject == "essays" else [],
        content=page.later(body) if subject != "model" or counts["has_human_grades"] else None,
    )


@router.get("/files/{subject}")
def report_file(page: RequestedPage, subject: Subject, choice: Chosen) -> Response:
    workbench, language = page.workbench, page.language
    workbench.wait_for_work(DOWNLOAD_PATIENCE)
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{'sheets' if choice.sheets else subject}.html")
        if subject == "essays":
            chosen = choice.model_dump(
                include={"collection", "class_name", "student", "sheets", "pseudonyms"}
            )
            workbench.report_essays(path, **chosen, language=language)
        elif subject == "patterns":
            chosen = {"focus": choice.focus, "reference": choice.reference, "axis": choice.axis_words}
            workbench.report_patterns(path, choice.topic, **chosen, language=language, **choice.options)
        elif subject == "corpus":
            workbench.report_corpus(path, choice.topic, language=language)
        else:
            workbench.report_model(path, collection=choice.collection, language=language)
        return _download(path.name, path.read_bytes())


@router.get("/tables/{subject}/{figure}.{kind}")
def table(
    page: RequestedPage, subject: Subject, figure: str, kind: Literal["csv", "xlsx"], choice: Chosen
) -> Response:
    workbench = page.workbench
    workbench.wait_for_work(DOWNLOAD_PATIENCE)
    pairs = (
        workbench.word_pairs(choice.mining(workbench), choice.pattern_id) if figure == "word_by_word" else {}
    )
    with choice.figures(workbench, subject, **pairs) as figures:
        if figure not in figures or figure in NOT_TABLES:
            raise NotFoundError(f"There is no table {figure!r}.")
        rows = figures.rows(figure)
    return _download(f"{figure}.{kind}", WRITERS[kind](rows, page.language))


def _download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="entrelinhas-{name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")
