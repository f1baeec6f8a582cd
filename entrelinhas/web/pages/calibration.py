"""Calibration: what it would do, in plain words, and the buttons that apply and undo it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.errors import InputError
from entrelinhas.web.page import RequestedPage, Text

router = APIRouter()


@router.get("/calibration")
def calibration(
    page: RequestedPage, collection: str = "", grader: str = "", changed: int | None = None
) -> Response:
    workbench = page.workbench
    in_use, choices = workbench.calibrations(), {"collection": collection, "grader": grader}

    def effect() -> Markup:
        try:
            found = workbench.calibration_effect(collection or None, grader or None)
        except InputError as error:
            # Too few grades so far, which is no fault of hers.
            return Markup('<p class="empty">{}</p>').format(page.word(str(error)))
        is_calibrated = any(each.collection in (None, collection) for each in in_use)
        return page.render("pages/grading/effect.html", effect=found, is_calibrated=is_calibrated, **choices)

    return page.show(
        "grading/calibration",
        content=page.later(effect),
        in_use=in_use,
        collections=workbench.collections(),
        graders=workbench.graders(),
        changed=changed,
        collection=collection,
        grader=grader,
    )


@router.post("/calibration")
def calibrate(
    page: RequestedPage,
    step: Annotated[Literal["fit", "undo", "reset"], Form()],
    collection: Text = "",
    grader: Text = "",
) -> Response:
    done = page.workbench.calibrate(collection or None, grader or None, step == "reset", step == "undo")
    changed = done.records()[0]["changed"]
    return page.go(page.url("calibration", collection=collection, grader=grader, changed=changed))
