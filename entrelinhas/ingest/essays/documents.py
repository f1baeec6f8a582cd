"""Reads a document that holds one essay, and tells its author from its heading or its path."""

import re
from pathlib import PurePath

from entrelinhas.ingest.cleaning import clean_lines
from entrelinhas.ingest.essays.heading import split_heading
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.essays.paths import CLASS, NUMBERED_CLASS, guess_from_path, match_path
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.formats import documents
from entrelinhas.ingest.pages import drop_page_furniture
from entrelinhas.ingest.paragraphs import find_paragraphs
from entrelinhas.ingest.tables import Record

READERS = {
    ".txt": documents.read_plain,
    ".docx": documents.read_docx,
    ".odt": documents.read_odt,
    ".pdf": documents.read_pdf,
}
DOCUMENT_SUFFIXES = tuple(READERS)

CLASS_AFTER_NAME = re.compile(rf"(\D+?)[-–—,|/( ]+({CLASS}|{NUMBERED_CLASS})\)?")


def is_document(path: str) -> bool:
    return PurePath(path).suffix.lower() in DOCUMENT_SUFFIXES


def read_document(file: File, path_pattern: str | None) -> Record:
    text = (document := READERS[file.suffix](file, MEGABYTE)).text
    if document.is_wrapped:
        text = "\n".join(find_paragraphs(drop_page_furniture(text, []), is_wrapped=True))
    from_path = match_path(file, path_pattern) if path_pattern else guess_from_path(file)
    labelled, body = split_heading(clean_lines(text), from_path.get("class"))
    headers = {field: label for label, field in LAYOUT.assign(labelled).items()}
    fields = {field: labelled.pop(label) for field, label in headers.items()}
    if match := CLASS_AFTER_NAME.fullmatch(fields.get("student", "")):
        fields = {"class": match[2]} | fields | {"student": match[1]}
    if not path_pattern and {"email", "enrolment"} & fields.keys():
        from_path["student"] = ""
    fields = from_path | fields | {"id": file.stem, "text": "\n".join(body)}
    return Record(str(file), fields, labelled, {"class": "turma", "date": "data"} | headers)
