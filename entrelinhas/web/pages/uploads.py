"""Essays that a teacher pastes or uploads."""

from typing import Annotated

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from entrelinhas.errors import located
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.essays.prompts import is_prompts_file
from entrelinhas.translation import Message
from entrelinhas.web.page import RequestedPage, Text
from entrelinhas.web.pages.essay_list import show_list
from entrelinhas.web.uploads import one_essay, uploaded
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION

router = APIRouter()

LONE_PROMPTS = Message(
    "a file of this name holds prompts, and is read only inside a zip archive with its essays. If it holds "
    "essays, rename it."
)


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
    return show_list(
        page, {}, outcome=outcome, problems=outcome.problems, sent=sent if outcome.problems else {}
    )
