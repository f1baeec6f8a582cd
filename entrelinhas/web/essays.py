"""The teacher's pages."""

from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, File, Form, UploadFile
from fastapi.responses import Response

from entrelinhas.errors import InputError, Message, located
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.essays.prompts import is_prompts_file
from entrelinhas.queries import essays
from entrelinhas.reports import Language
from entrelinhas.reports.sheet import sheet
from entrelinhas.web.uploads import one_essay, uploaded
from entrelinhas.web.visit import Text, Visit, Visiting
from entrelinhas.workspace.essays import DEFAULT_COLLECTION

router = APIRouter()

Mark = Annotated[int, Form()]
PAGE = 50
LONE_PROMPTS = Message(
    "a file of this name holds prompts, and is read only inside a zip archive with its essays. "
    "If it holds essays, rename it.",
    "um arquivo com este nome traz temas, e só é lido dentro de um zip com as redações. "
    "Se ele traz redações, mude o nome.",
)


@router.get("/")
def home(visit: Visiting) -> Response:
    return visit.show("home", counts=visit.desk.records("counts")[0], stages=visit.progress())


@router.get("/language/{language}")
def choose_language(visit: Visiting, language: Language, back: str = "") -> Response:
    return visit.go(back, language=language)


@router.get("/essays")
def essay_list(
    visit: Visiting, class_name: str = "", search: str = "", review: bool = False, before: int | None = None
) -> Response:
    filters = {"class_name": class_name or None, "search": fold(search) or None, "review": review}
    return _list(visit, filters | {"before": before})


@router.post("/essays")
def add_essays(
    visit: Visiting,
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
    outcome = visit.desk.load_essays(loader, given)
    outcome.problems += [located(file, LONE_PROMPTS) for file in given if is_prompts_file(file)]
    if is_pasted and len(outcome.ids) == 1 and not outcome.problems:
        return visit.go(f"essays/{outcome.ids[0]}")
    return _list(visit, {}, outcome=outcome, problems=outcome.problems, sent=sent if outcome.problems else {})


@router.get("/essays/{essay_id}")
def essay(visit: Visiting, essay_id: int, saved: bool = False) -> Response:
    return _essay(visit, essay_id, saved=saved)


@router.post("/essays/{essay_id}")
def mark(
    visit: Visiting,
    essay_id: int,
    c1: Mark,
    c2: Mark,
    c3: Mark,
    c4: Mark,
    c5: Mark,
    grader: Text = "",
    off_topic: Annotated[bool, Form()] = False,
) -> Response:
    marks = {"c1": c1, "c2": c2, "c3": c3, "c4": c4, "c5": c5}
    try:
        visit.desk.mark(essay_id, marks.values(), grader, off_topic)
    except InputError as error:
        return _essay(visit, essay_id, status=400, problems=[str(error)], sent=marks, saved=False)
    return visit.go(f"essays/{essay_id}?saved=true", grader=quote(grader.strip()))


def _list(visit: Visit, filters: dict[str, Any], **values: Any) -> Response:
    found = visit.desk.essay_list(PAGE + 1, **filters)
    return visit.show(
        "essays",
        essays=found[:PAGE],
        has_more=len(found) > PAGE,
        is_filtered=any(filters.values()),
        classes=essays.classes(visit.desk._connection),
        prompts=visit.desk.records("recent_prompts"),
        stages=visit.progress() if any(each["status"] in ("pending", "failed") for each in found) else [],
        **values,
    )


def _essay(visit: Visit, essay_id: int, **values: Any) -> Response:
    desk = visit.desk
    found = desk.essay(essay_id)
    return visit.show(
        "essay",
        essay=found,
        sheet=sheet(essays.essay(desk._connection, essay_id), visit.language),
        following=desk.essay_list(1, before=essay_id, class_name=found["class_name"]),
        off_topic=any(each["off_topic"] for each in desk.records("last_human_grade", essay_id=essay_id)),
        grader=unquote(visit.request.cookies.get("grader", "")),
        stages=visit.progress() if found["status"] in ("pending", "failed") else [],
        **values,
    )
