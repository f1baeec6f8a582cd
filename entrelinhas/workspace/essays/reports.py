"""The reports on essays and on the model that grades them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import essays
from entrelinhas.queries.marks import StoredMark
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.essays.evaluation import compare_with_people
from entrelinhas.workspace.essays.names import find_collection, find_grader, find_grader_model, find_student
from entrelinhas.workspace.reporting import open_figures, write_report
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures


MOST_SHEETS = 2000
MOST_CORRECTED = 2000


def report_essays(
    session: Session,
    output: File,
    collection: str | None = None,
    class_name: str | None = None,
    student: str | None = None,
    sheets: bool = False,
    pseudonyms: bool = False,
    language: Language = "pt",
) -> Rows:
    """Write the report on the essays or, with `sheets`, a page for each essay of a class or a student."""
    session.note_backlog("grade")
    with essay_figures(session, collection, class_name, student, pseudonyms) as figures:
        if sheets:
            return write_report(
                session, output, "sheets", language, sheets=_sheets(session, figures, language)
            )
        return write_report(session, output, "essays", language, figures=figures)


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
def essay_figures(
    session: Session, collection: str | None, class_name: str | None, student: str | None, pseudonyms: bool
) -> Iterator["Figures"]:
    chosen = {
        "collection": find_collection(session, collection),
        "class_name": resolve(class_name, essays.classes(session.connection), "class")
        if class_name
        else None,
        "student_id": find_student(session, student) if student else None,
    }
    with open_figures(session, "essays", pseudonyms, **chosen, most_corrected=MOST_CORRECTED) as figures:
        yield figures


def _sheets(session: Session, figures: "Figures", language: str) -> list[dict[str, Any]]:
    from entrelinhas.reports.sheet import sheet

    chosen = figures.parameters
    if not chosen["class_name"] and not chosen["student_id"]:
        raise UsageError(Message("Sheets are for one class or one student. Pass --class or --student."))
    grades = {row["essay_id"]: row for row in figures["essay_grades"]}
    if len(grades) > MOST_SHEETS:
        raise InputError(
            Message(
                "That would be {count:,} sheets, and the limit is {limit:,}. Narrow it with --collection or "
                "--student.",
                count=len(grades),
                limit=MOST_SHEETS,
            )
        )
    chosen["essay_ids"] = list(grades)
    # The text, the marks and the reasons come from the snapshot, which may have hidden their author's name.
    marks, reasons = defaultdict(list), defaultdict(list)
    for essay_id, *reason in figures.rows("reasons_on_sheets").values:
        reasons[essay_id].append(essays.StoredReason._make(reason))
    for row in figures["marks_on_sheets"]:
        marks[row["essay_id"]].append(StoredMark.among(row))
    return [
        sheet(
            essays.essay(session.connection, row["essay_id"])._replace(
                text=row["text"], marks=marks[row["essay_id"]], reasons=reasons[row["essay_id"]]
            ),
            language,
        )
        | {"essay": grades[row["essay_id"]] | row}
        for row in figures["sheets"]
    ]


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
