"""Sheets as one file for each student, so that each can be sent to its owner alone."""

import io
import zipfile
from collections.abc import Iterable
from itertools import count, groupby

from entrelinhas.reports.essays.sheet import Handout
from entrelinhas.reports.gradebook import wording
from entrelinhas.reports.gradebook.file_names import file_name
from entrelinhas.reports.rendering import render_report


def sheets_archive(sheets: Iterable[Handout], language: str) -> bytes:
    """A student's sheets come together. An essay with no student has a file to itself."""
    archive, taken = io.BytesIO(), set()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for _, found in groupby(sheets, _owner):
            essay = (own := list(found))[0].essay
            unnamed = wording.UNNAMED.filled(essay_id=essay["essay_id"]).translated(language)
            stem = file_name(essay["student"] or unnamed, essay["class_name"])
            names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
            # Namesakes must not replace each other, even where a folder ignores letter case.
            name = next(each for each in names if each.casefold() not in taken)
            taken.add(name.casefold())
            packed.writestr(f"{name}.html", render_report("sheets", language, name, sheets=own))
    return archive.getvalue()


def _owner(handout: Handout) -> tuple[str, int]:
    key = "essay_id" if handout.essay["student_id"] is None else "student_id"
    return key, handout.essay[key]
