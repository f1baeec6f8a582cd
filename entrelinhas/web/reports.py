"""The reports inside the workbench, and as downloads."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.queries import essays
from entrelinhas.reports.tables import WRITERS
from entrelinhas.web.choices import Chosen, Subject
from entrelinhas.web.desk import NotFoundError
from entrelinhas.web.visit import Visiting

router = APIRouter()

DOWNLOAD_PATIENCE = 120
# Figures that only a page can ask for, as it gives them inputs of its own.
NOT_TABLES = ("points", "sheets")


@router.get("/reports/{subject}")
def report(visit: Visiting, subject: Literal["essays", "corpus", "model"], choice: Chosen) -> Response:
    desk, visit.subject = visit.desk, subject

    def body() -> Markup:
        with choice.figures(desk, subject) as figures:
            return visit.render(f"{subject}.html", figures=figures)

    counts = desk.records("counts")[0]
    return visit.show(
        "report",
        subject=subject,
        choice=choice,
        classes=essays.classes(desk._connection) if subject == "essays" else [],
        content=visit.later(body) if subject != "model" or counts["has_human_grades"] else None,
    )


@router.get("/files/{subject}")
def report_file(visit: Visiting, subject: Subject, choice: Chosen) -> Response:
    desk, language = visit.desk, visit.language
    desk.patience = DOWNLOAD_PATIENCE
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{'sheets' if choice.sheets else subject}.html")
        if subject == "essays":
            chosen = choice.model_dump(
                include={"collection", "class_name", "student", "sheets", "pseudonyms"}
            )
            desk.report_essays(path, **chosen, language=language)
        elif subject == "patterns":
            chosen = {"focus": choice.focus, "reference": choice.reference, "axis": choice.axis_words}
            desk.report_patterns(path, choice.topic, **chosen, language=language, **choice.options)
        elif subject == "corpus":
            desk.report_corpus(path, choice.topic, language=language)
        else:
            desk._catch_up("grade")
            desk.report_model(path, collection=choice.collection, language=language)
        return _download(path.name, path.read_bytes())


@router.get("/tables/{subject}/{figure}.{kind}")
def table(
    visit: Visiting, subject: Subject, figure: str, kind: Literal["csv", "xlsx"], choice: Chosen
) -> Response:
    desk = visit.desk
    desk.patience = DOWNLOAD_PATIENCE
    pairs = desk._word_pairs(choice.mining(desk), choice.pattern_id) if figure == "word_by_word" else {}
    with choice.figures(desk, subject, **pairs) as figures:
        if figure not in figures or figure in NOT_TABLES:
            raise NotFoundError(f"There is no table {figure!r}.")
        rows = figures.rows(figure)
    return _download(f"{figure}.{kind}", WRITERS[kind](rows, visit.language))


def _download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="entrelinhas-{name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")
