"""Essays that a teacher pastes or uploads, and the preview in which she corrects them."""

from functools import partial
from typing import Annotated, Any, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from entrelinhas.errors import InputError, NotFoundError, located
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.essays.prompts import is_prompts_file
from entrelinhas.ingest.school.upload import Action, Choice
from entrelinhas.translation import Message
from entrelinhas.web.essays import forms
from entrelinhas.web.essays.drafts import Draft, Drafts
from entrelinhas.web.essays.forms import PAGE, Fields, Offset, Sent, Target, picked
from entrelinhas.web.essays.selection import Id
from entrelinhas.web.page import Page, RequestedPage
from entrelinhas.web.uploads import kept, one_essay, uploaded
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION
from entrelinhas.workspace.school.uploads import Preview

router = APIRouter()

DRAFTS = Drafts()
MOST_LINES = 200
MOST_PROBLEMS = 500
RECENT = 20
ACTIONS: dict[str, Action] = {each: each for each in get_args(Action)}
LONE_PROMPTS = Message(
    "a file of this name holds prompts, and is read only inside a zip archive with its essays. If it holds "
    "essays, rename it."
)


@router.get("/uploads")
def upload_form(
    page: RequestedPage, assignment_id: Id = None, class_id: Id = None, offset: Offset = 0
) -> Response:
    return _form(page, Target(assignment_id, class_id), offset)


@router.post("/uploads")
def send(
    page: RequestedPage, sent: Sent, files: Annotated[list[UploadFile] | None, File()] = None
) -> Response:
    draft = Draft([*map(kept, uploaded(files or []))], forms.target_in(sent))

    def receive() -> Response:
        is_pasted = not draft.files
        if (text := sent.get("text", "")).strip():
            draft.files.append(kept(one_essay({"essay": text, "student": sent.get("student")})))
        if not draft.files:
            raise InputError(Message("Choose the files, or paste an essay."))
        if is_pasted:
            shown = _preview(page, draft)
            if not shown.lines:
                raise InputError(shown.outcome.problems[0])
            if shown.lines[0].is_plain:
                return page.go(
                    f"essays/{page.workbench.load_essays(_loader(page, draft), draft.files).ids[0]}"
                )
        _loader(page, draft)
        return page.go(f"uploads/previews/{DRAFTS.add(draft)}")

    return forms.attempt(receive, partial(_form, page, draft.target), sent)


@router.get("/uploads/previews/{token}")
def preview(page: RequestedPage, token: str) -> Response:
    return _show_preview(page, DRAFTS.find(token))


@router.post("/uploads/previews/{token}")
def answer(page: RequestedPage, token: str, sent: Sent) -> Response:
    if sent.get("do") == "cancel":
        DRAFTS.drop(token)
        return page.go("uploads")
    draft = DRAFTS.find(token)
    _note_choices(draft, sent)
    # Under another class or theme, she has not seen what would be stored.
    if (target := forms.target_in(sent)) != draft.target or sent.get("do") != "save":
        _loader(page, Draft([], target))
        draft.target = target
        return page.go(f"uploads/previews/{token}")
    loader = _loader(page, draft)
    outcome = page.workbench.load_essays(loader, draft.files)
    DRAFTS.drop(token)
    if loader.upload.upload_id:
        problems = (outcome.problems + _lone_prompts(draft))[:MOST_PROBLEMS]
        page.workbench.note_problems(loader.upload.upload_id, [*map(page.word, problems)])
    counts = urlencode({name: getattr(outcome, name) for name in ("added", "updated", "unchanged")})
    return page.go(
        f"uploads/{loader.upload.upload_id}?{counts}" if loader.upload.upload_id else f"uploads?{counts}"
    )


@router.get("/uploads/{upload_id}")
def upload(page: RequestedPage, upload_id: int, offset: Offset = 0) -> Response:
    if not (found := page.workbench.upload_rows(upload_id)):
        raise NotFoundError(Message("This upload is no longer here."))
    essays = page.workbench.placed_essays(upload_id=upload_id, limit=PAGE + 1, offset=offset)
    return page.show(
        "school/upload", upload=found[0], essays=essays, offset=offset, size=PAGE, stages=page.progress(),
        doubts=page.workbench.count_doubts(),
    )  # fmt: skip


@router.post("/uploads/{upload_id}/remove")
def remove_upload(page: RequestedPage, upload_id: int) -> Response:
    return page.go(f"uploads?erased={page.workbench.remove('upload', upload_id).records()[0]['essays']}")


def _form(page: Page, target: Target, offset: int = 0, **values: Any) -> Response:
    return page.show(
        "school/uploads",
        target=target,
        classes=forms.class_options(page, [target.school_class]),
        assignments=forms.assignment_options(page, target.assignment),
        uploads=page.workbench.upload_rows(limit=RECENT + 1, offset=offset),
        offset=offset,
        size=RECENT,
        doubts=page.workbench.count_doubts(),
        **values,
    )


def _loader(page: Page, draft: Draft, choices: dict[str, Choice] | None = None) -> EssayLoader:
    """It refuses a theme or a class that cannot be used."""
    assignment, school_class = draft.target
    theme, assignment_id = (assignment, None) if isinstance(assignment, str) else (None, assignment)
    return EssayLoader(
        DEFAULT_COLLECTION,
        prompt=theme or None,
        destination=page.workbench.destination(school_class, assignment=assignment_id),
        origin="page",
        moves=False,
        choices=draft.choices if choices is None else choices,
    )


def _preview(page: Page, draft: Draft) -> Preview:
    """Actions are left for the real load, so that each line goes on offering the same ones."""
    choices = {place: choice._replace(action=None) for place, choice in draft.choices.items()}
    shown = page.workbench.preview(_loader(page, draft, choices), draft.files)
    shown.outcome.problems += _lone_prompts(draft)
    return shown


def _lone_prompts(draft: Draft) -> list[str]:
    return [located(file, LONE_PROMPTS) for file in draft.files if is_prompts_file(file)]


def _show_preview(page: Page, draft: Draft) -> Response:
    shown = _preview(page, draft)
    lines = sorted(shown.lines, key=lambda line: not line.needs_a_look)[:MOST_LINES]
    assignments = forms.assignment_options(page, draft.target.assignment)
    assigned = (each.class_ids[:10] for each in assignments if each.assignment_id == draft.target.assignment)
    class_ids = {*(line.class_id for line in lines), *next(assigned, ())}
    return page.show(
        "school/preview",
        draft=draft,
        preview=shown,
        lines=lines,
        assignments=assignments,
        classes=forms.class_options(page, [draft.target.school_class, *class_ids]),
        rosters=forms.rosters_of(page, class_ids),
    )


def _note_choices(draft: Draft, sent: Fields) -> None:
    for name, place in sent.items():
        if (number := name.removeprefix("place-")) != name:
            old = draft.choices.get(place, Choice())
            student, school_class = picked(sent, f"student-{number}"), picked(sent, f"class-{number}")
            draft.choices[place] = Choice(
                old.student if student is None else student,
                old.school_class if school_class is None else school_class,
                ACTIONS.get(sent.get(f"action-{number}", "")),
            )
