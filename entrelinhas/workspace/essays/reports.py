"""The reports on essays and on the model that grades them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.gradebook.options import scope
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.essays.evaluation import compare_with_people
from entrelinhas.workspace.essays.names import Named, find_collection, find_grader, find_grader_model
from entrelinhas.workspace.essays.selection import find_selection
from entrelinhas.workspace.gradebook.sheets import essay_sheets
from entrelinhas.workspace.reporting import open_figures, write_file, write_report
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures


MOST_CORRECTED = 2000


def report_essays(
    session: Session,
    output: File,
    collection: str | None = None,
    class_name: Named | None = None,
    student: Named | None = None,
    sheets: bool = False,
    pseudonyms: bool = False,
    language: Language = "pt",
    assignment: Named | None = None,
    school: str | None = None,
) -> Rows:
    """Write the report on the essays or, with `sheets`, a page for each essay.

    Sheets written to a .zip file are in one file for each student.
    """
    from entrelinhas.reports.gradebook.archive import sheets_archive
    from entrelinhas.reports.rendering import LOCALES

    selection = find_selection(
        session,
        assignment=assignment,
        class_name=class_name,
        student=student,
        school=school,
        collection=collection,
    )
    path = Path(output).expanduser()
    session.note_backlog("grade")
    with essay_figures(session, selection, pseudonyms) as figures:
        if not sheets:
            return write_report(session, path, "essays", language, figures=figures)
        found = essay_sheets(session, figures, resolve(language, LOCALES, "language"))
    if path.suffix.lower() == ".zip":
        return write_file(path, sheets_archive(found, language))
    return write_report(session, path, "sheets", language, sheets=found)


def report_model(
    session: Session,
    output: File,
    model: int | None = None,
    collection: str | None = None,
    grader: str | None = None,
    by: str | None = None,
    unseen: bool = False,
    language: Language = "pt",
) -> Rows:
    """Write all that `evaluate` computes, with training curves, confusion matrices and perplexities."""
    with model_figures(session, model, collection, grader, by, unseen) as figures:
        return write_report(session, output, "model", language, figures=figures)


@contextmanager
def essay_figures(session: Session, selection: Selection, pseudonyms: bool = False) -> Iterator["Figures"]:
    chosen = {
        **selection._asdict(),
        "selection": selection,
        "is_narrowed": bool(selection._replace(collection=None).given),
        "scope": scope(session.connection, selection, pseudonyms),
    }
    with open_figures(session, "essays", pseudonyms, **chosen, most_corrected=MOST_CORRECTED) as figures:
        yield figures


@contextmanager
def model_figures(
    session: Session,
    model: int | None,
    collection: str | None,
    grader: str | None,
    by: str | None,
    unseen: bool,
) -> Iterator["Figures"]:
    import pyarrow

    chosen = {"collection": find_collection(session, collection), "grader": find_grader(session, grader)}
    # Scoring what is missing writes, so it comes before the snapshot.
    compared, measures = compare_with_people(session, model, collection, grader, by, None, unseen)
    with open_figures(session, "model", **chosen, by=by, unseen=unseen) as figures:
        figures.parameters["model_id"] = find_grader_model(session, model).model_id
        numbered = [record | {"number": at} for at, record in enumerate(measures.records())]
        figures.snapshot.add("evaluation", pyarrow.Table.from_pylist(numbered))
        figures.snapshot.add("comparisons", pyarrow.Table.from_pylist([row._asdict() for row in compared]))
        yield figures
