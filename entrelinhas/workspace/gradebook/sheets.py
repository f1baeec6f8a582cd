"""The sheets that go back to students."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import essays
from entrelinhas.queries.grading.comments import Comment
from entrelinhas.queries.marks import StoredMark
from entrelinhas.translation import Message
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures

MOST_SHEETS = 2000


def essay_sheets(session: Session, figures: "Figures", language: str) -> list[dict[str, Any]]:
    from entrelinhas.reports.sheet import sheet

    if not figures.parameters["selection"].has_sheets:
        raise UsageError(
            Message(
                "Sheets are for an assignment, a class or a student. Pass --assignment, --class or --student."
            )
        )
    grades = {row["essay_id"]: row for row in figures["essay_grades"]}
    if len(grades) > MOST_SHEETS:
        raise InputError(
            Message(
                "That would be {count:,} sheets, and the limit is {limit:,}. Narrow the choice.",
                count=len(grades),
                limit=MOST_SHEETS,
            )
        )
    figures.parameters["essay_ids"] = list(grades)
    # Whatever quotes an essay comes from the snapshot, which may have hidden its author's name.
    marks = _by_essay(figures, "marks_on_sheets", StoredMark)
    reasons = _by_essay(figures, "reasons_on_sheets", essays.StoredReason)
    comments = _by_essay(figures, "comments_on_sheets", Comment)
    sheets = []
    for row in figures["sheets"]:
        essay_id = row["essay_id"]
        essay = essays.essay(session.connection, essay_id)._replace(
            text=row["text"], marks=marks[essay_id], reasons=reasons[essay_id], comments=comments[essay_id]
        )
        sheets.append(sheet(essay, language) | {"essay": grades[essay_id] | row})
    return sheets


def _by_essay(figures: "Figures", name: str, kind: Any) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for row in figures[name]:
        found[row["essay_id"]].append(kind._make(row[field] for field in kind._fields))
    return found
