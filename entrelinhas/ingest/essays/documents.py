"""Reads a document that holds one essay, and tells its author from its heading or its path."""

from pathlib import PurePath

from entrelinhas.ingest.essays.answer_sheet.reading import READERS as READERS
from entrelinhas.ingest.essays.answer_sheet.reading import read_sheet
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.essays.paths import guess_from_path, match_path
from entrelinhas.ingest.file import File
from entrelinhas.ingest.tables import Record

DOCUMENT_SUFFIXES = tuple(READERS)


def is_document(path: str) -> bool:
    return PurePath(path).suffix.lower() in DOCUMENT_SUFFIXES


def read_document(file: File, path_pattern: str | None) -> Record:
    from_path = match_path(file, path_pattern) if path_pattern else guess_from_path(file)
    sheet = read_sheet(file, from_path)
    labelled = dict(sheet.labelled)
    headers = {field: label for label, field in LAYOUT.assign(labelled).items()}
    fields = {field: labelled.pop(label) for field, label in headers.items()}
    if not path_pattern and {"email", "enrolment"} & fields.keys():
        from_path["student"] = ""
    fields = from_path | fields | {"id": file.stem, "text": sheet.text}
    headers = {"class": "turma", "date": "data"} | headers
    return Record(str(file), fields, labelled, headers, left_out=sheet.left_out, doubts=sheet.doubts)
