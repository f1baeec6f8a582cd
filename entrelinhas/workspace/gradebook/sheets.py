"""The sheets that go back to students."""

from collections import defaultdict
from typing import TYPE_CHECKING, TypeVar

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.essays.graded import GradedEssay, StoredReason, scores_of
from entrelinhas.queries.essays.marks import StoredMark
from entrelinhas.queries.grading.comments import Comment
from entrelinhas.translation import Message
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures
    from entrelinhas.reports.essays.sheet import Handout

MOST_SHEETS = 2000

Row = TypeVar("Row", StoredMark, StoredReason, Comment)


def essay_sheets(session: Session, figures: "Figures", language: str) -> list["Handout"]:
    from entrelinhas.reports.essays.sheet import Handout, sheet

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
    reasons = _by_essay(figures, "reasons_on_sheets", StoredReason)
    comments = _by_essay(figures, "comments_on_sheets", Comment)
    scores = scores_of(session.connection, list(grades))
    handouts = []
    for row in figures["sheets"]:
        id_ = row["essay_id"]
        essay = GradedEssay(row["text"], None, scores.get(id_), marks[id_], reasons[id_], comments[id_])
        handouts.append(Handout(grades[id_] | row, sheet(essay, language)))
    return handouts


def _by_essay(figures: "Figures", name: str, kind: type[Row]) -> dict[int, list[Row]]:
    found = defaultdict(list)
    for row in figures[name]:
        found[row["essay_id"]].append(kind._make(row[field] for field in kind._fields))
    return found
