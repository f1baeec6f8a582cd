"""The teacher's pages."""

from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, File, Form, UploadFile
from fastapi.responses import Response

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.essays.prompts import is_prompts_file
from entrelinhas.reports import Language
from entrelinhas.reports.corrections import corrections
from entrelinhas.reports.sheet import sheet
from entrelinhas.translation import Message
from entrelinhas.web.page import Page, RequestedPage, Text
from entrelinhas.web.uploads import one_essay, uploaded
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION

router = APIRouter()

Level = Annotated[int, Form()]
PAGE = 50
LONE_PROMPTS = Message(
    "a file of this name holds prompts, and is read only inside a zip archive with its essays. If it holds "
    "essays, rename it."
)


@router.get("/")
def home(page: RequestedPage) -> Response:
    return page.show(
        "home", counts=page.workbench.counts(), standings=page.workbench.standings(), stages=page.progress()
    )


@router.get("/language/{language}")
def choose_language(page: RequestedPage, language: Language, back: str = "") -> Response:
    return page.go(back, language=language)


@router.get("/essays")
def essay_list(
    page: RequestedPage,
    class_name: str = "",
    search: str = "",
    review: bool = False,
    before: int | None = None,
) -> Response:
    filters = {"class_name": class_name or None, "search": fold(search) or None, "review": review}
    return _list(page, filters | {"before": before})


@router.post("/essays")
def add_essays(
    page: RequestedPage,
    files: Annotated[list[UploadFile] | None, File()] = None,
    text: Text = "",
    prompt: Text = "",
    student: Text = "",
    class_name: Text = "",
) -> Response:
    sent = {"text": text, "prompt": prompt, "student": student, "class_name": class_name}
    given = uploaded(files or [])
    if is_pasted := bool(text.strip()):
        given.append(one_essay({"essay": text, "student": student}))
    loader = EssayLoader(DEFAULT_COLLECTION, prompt=prompt.strip() or None, class_name=class_name)
    outcome = page.workbench.load_essays(loader, given)
    outcome.problems += [located(file, LONE_PROMPTS) for file in given if is_prompts_file(file)]
    if is_pasted and len(outcome.ids) == 1 and not outcome.problems:
        return page.go(f"essays/{outcome.ids[0]}")
    return _list(page, {}, outcome=outcome, problems=outcome.problems, sent=sent if outcome.problems else {})


@router.get("/essays/{essay_id}")
def essay(page: RequestedPage, essay_id: int, saved: bool = False) -> Response:
    return _essay(page, essay_id, saved=saved)


@router.post("/essays/{essay_id}")
def mark(
    page: RequestedPage,
    essay_id: int,
    c1: Level,
    c2: Level,
    c3: Level,
    c4: Level,
    c5: Level,
    grader: Text = "",
    off_topic: Annotated[bool, Form()] = False,
) -> Response:
    marks = {"c1": c1, "c2": c2, "c3": c3, "c4": c4, "c5": c5}
    try:
        page.workbench.mark(essay_id, marks.values(), grader, off_topic)
    except InputError as error:
        return _essay(page, essay_id, status=400, problems=[str(error)], sent=marks, saved=False)
    return page.go(f"essays/{essay_id}?saved=true", grader=quote(grader.strip()))


@router.post("/essays/{essay_id}/marks")
def add_mark(
    page: RequestedPage,
    essay_id: int,
    passage: Text,
    start: Annotated[int, Form()],
    kind: Text,
    suggestion: Text = "",
    note: Text = "",
) -> Response:
    page.workbench.marks_add(essay_id, passage, kind, suggestion.strip() or None, note, start)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/marks/{mark_id}/dismiss")
def dismiss_mark(page: RequestedPage, essay_id: int, mark_id: int) -> Response:
    page.workbench.marks_dismiss(mark_id)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/marks/{mark_id}/restore")
def restore_mark(page: RequestedPage, essay_id: int, mark_id: int) -> Response:
    page.workbench.marks_restore(mark_id)
    return page.go(f"essays/{essay_id}")


def _list(page: Page, filters: dict[str, Any], **values: Any) -> Response:
    found = page.workbench.essay_list(PAGE + 1, **filters)
    return page.show(
        "essays",
        essays=found[:PAGE],
        has_more=len(found) > PAGE,
        is_filtered=any(filters.values()),
        standing=page.workbench.standing("grader"),
        classes=page.workbench.classes(),
        prompts=page.workbench.recent_prompts(),
        stages=page.progress() if any(each["status"] in ("pending", "failed") for each in found) else [],
        **values,
    )


def _essay(page: Page, essay_id: int, **values: Any) -> Response:
    workbench = page.workbench
    found, scored = workbench.essay(essay_id), workbench.scored_essay(essay_id)
    return page.show(
        "essay",
        essay=found,
        sheet=sheet(scored, page.language),
        dismissed=corrections(scored.text, workbench.dismissed_marks(essay_id), page.language),
        following=workbench.essay_list(1, before=essay_id, class_name=found["class_name"]),
        off_topic=workbench.is_ruled_off_topic(essay_id),
        grader=unquote(page.request.cookies.get("grader", "")),
        stages=page.progress() if found["status"] in ("pending", "failed") else [],
        **values,
    )
