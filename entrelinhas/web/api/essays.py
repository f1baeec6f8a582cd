"""A school's platform submits essays and fetches their results."""

from datetime import date
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Query
from pydantic import Field, field_validator, model_validator

from entrelinhas.errors import InputError
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.essays.prompts import CODE
from entrelinhas.ingest.essays.source_essay import LONGEST_ESSAY
from entrelinhas.queries.essays.listing import ListedEssay
from entrelinhas.reports import Language
from entrelinhas.reports.essays.corrections import OTHER
from entrelinhas.web.essays.payloads import Answer, Limit, Request
from entrelinhas.web.essays.selection import Selected
from entrelinhas.web.page import OpenWorkbench
from entrelinhas.web.uploads import one_essay
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION

router = APIRouter()

Short = Annotated[str, Field(min_length=1, max_length=200, pattern=r"\S")]


class Submission(Request):
    id: Short | None = Field(None, description="Yours. Sent again with another text, it makes a new version.")
    text: str = Field(max_length=LONGEST_ESSAY)
    prompt: str | None = Field(
        None, max_length=LONGEST_ESSAY, description="The theme, if no assignment is given."
    )
    assignment_id: int | None = None
    supporting_text: str | None = Field(None, max_length=LONGEST_ESSAY, description="The motivating texts.")
    title: Short | None = None
    student: Short | None = None
    email: Short | None = None
    enrolment: Short | None = None
    class_name: Short | None = None
    school: Short | None = None
    class_id: int | None = Field(None, description="In place of class_name and school.")
    written_on: date | None = None
    collection: Short = DEFAULT_COLLECTION

    @field_validator("prompt")
    @classmethod
    def _is_a_theme(cls, prompt: str | None) -> str | None:
        if prompt is not None and CODE.fullmatch(prompt.strip()):
            raise ValueError("Spell out the theme: an essay cannot be graded against a code.")
        return prompt

    @model_validator(mode="after")
    def _has_one_theme(self) -> Self:
        if (self.prompt is None) == (self.assignment_id is None):
            raise ValueError("Give either a prompt or an assignment_id.")
        return self


class Marks(Answer):
    c1: int | None
    c2: int | None
    c3: int | None
    c4: int | None
    c5: int | None
    total: int
    annulled: str | None = Field(description="The rule that annuls the essay.")


class Estimate(Marks):
    total_low: int = Field(description="The low end of the 80% interval.")
    total_high: int
    needs_review: bool
    review_reasons: str | None
    relevance: float
    perplexity: float | None
    model_id: int


class FinalGrade(Marks):
    source: Literal["human", "model"]
    grader: str | None
    verdict: str | None = Field(description="The person's: tangent, or a ground for annulment.")
    review_reasons: str | None


class Result(Answer):
    essay_id: int
    id: str
    collection: str
    student_id: int | None = Field(description="Null also where the student is in doubt.")
    class_id: int | None
    assignment_id: int | None
    status: Literal["pending", "graded", "failed", "waiting"] = Field(
        description="One that waits has no prompt."
    )
    estimate: Estimate | None
    final: FinalGrade | None = Field(description="A person's latest grade, or else the estimate.")


class Finding(Answer):
    section: str
    finding: str
    passage: str | None


class ErrorMark(Answer):
    mark_id: int
    kind: str
    start_offset: int = Field(description="In Unicode code points, from the start of the stored text.")
    end_offset: int = Field(description="Equal to start_offset for something missing.")
    passage: str
    suggestion: str | None = Field(description="What replaces the passage; empty to delete it.")
    explanation: str | None
    context: str = Field(description="The words around it, with the passage in brackets.")
    source: Literal["model", "teacher"]


class Reason(Answer):
    competence: int
    level: int = Field(description="The model's.")
    reason: str
    next_step: str


class MarkedResult(Result):
    reasons: list[Reason]
    text: str = Field(
        description="As it is stored, with its spaces tidied. The marks' offsets are into this."
    )
    marks: list[ErrorMark]


class NewMark(Request):
    passage: str = Field(description="The wrong words, or the word that a comma should follow.")
    kind: str = OTHER
    suggestion: str | None = None
    note: str | None = None
    start: int | None = Field(None, description="The passage's offset, if it occurs more than once.")


@router.post("/essays", status_code=202)
def submit(workbench: OpenWorkbench, essay: Submission) -> MarkedResult:
    """Queue an essay. Sending the same one again changes nothing, and returns its result so far."""
    fields = essay.model_dump(exclude={"collection", "written_on", "assignment_id", "class_id"})
    where = workbench.destination(essay.class_id, assignment=essay.assignment_id)
    outcome = workbench.load_essays(
        EssayLoader(essay.collection, destination=where, origin="api"),
        [one_essay(fields | {"date": essay.written_on}, "api" if essay.id else None)],
    )
    if not outcome.ids:
        raise InputError(" ".join(outcome.problems) or "This essay had been removed, and stays out.")
    return result(workbench, outcome.ids[0])


@router.get("/essays")
def results(
    workbench: OpenWorkbench,
    selection: Selected,
    before: Annotated[int | None, Query(description="The last essay_id of the previous page.")] = None,
    limit: Limit = 100,
) -> list[Result]:
    """List results, the newest first."""
    return [*map(_result, workbench.essay_list(limit, selection, before=before))]


@router.get("/essays/{essay_id}")
def result(workbench: OpenWorkbench, essay_id: int, language: Language = "pt") -> MarkedResult:
    """Fetch one result, with its errors. Ask again while its status is pending."""
    found, essay = _result(workbench.essay(essay_id)), workbench.graded_essay(essay_id)
    worded = ((each, *each.worded(language)) for each in essay.reasons)
    reasons = [
        Reason(competence=each.competence, level=each.level, reason=why, next_step=step)
        for each, why, step in worded
    ]
    return MarkedResult(
        **dict(found), reasons=reasons, text=essay.text, marks=marks(workbench, essay_id, language)
    )


@router.get("/essays/{essay_id}/marks")
def marks(workbench: OpenWorkbench, essay_id: int, language: Language = "pt") -> list[ErrorMark]:
    """The errors marked in an essay, in the order of its text."""
    return ErrorMark.each_of(workbench.marks_list(essay_id, language=language))


@router.post("/essays/{essay_id}/marks")
def add_mark(workbench: OpenWorkbench, essay_id: int, mark: NewMark) -> list[ErrorMark]:
    """Add a teacher's mark. Returns all the essay's marks."""
    return ErrorMark.each_of(workbench.marks_add(essay_id, **dict(mark)))


@router.delete("/marks/{mark_id}")
def dismiss_mark(workbench: OpenWorkbench, mark_id: int) -> list[ErrorMark]:
    """Take a mark away, also from later gradings. Returns the essay's other marks."""
    return ErrorMark.each_of(workbench.marks_dismiss(mark_id))


@router.get("/essays/{essay_id}/explanation")
def explanation(
    workbench: OpenWorkbench, essay_id: int, language: Language = "pt", technical: bool = False
) -> list[Finding]:
    """What was measured in a graded essay, in plain words."""
    return Finding.each_of(workbench.explain(essay_id, language, technical))


def _result(essay: ListedEssay) -> Result:
    final = None if essay.total is None else essay._asdict()
    return Result.model_validate(
        essay._asdict() | {"id": essay.source_key, "estimate": essay.scores, "final": final}
    )
