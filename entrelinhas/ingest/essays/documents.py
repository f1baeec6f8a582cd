"""Reads a document that holds one essay, and tells its author from its heading or its path."""

from dataclasses import dataclass
from pathlib import PurePath

from entrelinhas.ingest.essays.answer_sheet.names import is_person
from entrelinhas.ingest.essays.answer_sheet.reading import READERS as READERS
from entrelinhas.ingest.essays.answer_sheet.reading import read_sheet
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.essays.paths import match_path
from entrelinhas.ingest.file import File
from entrelinhas.ingest.school.file_names import Clues, FileNames
from entrelinhas.ingest.school.names import likeness, words_of
from entrelinhas.ingest.school.rosters import Doubt
from entrelinhas.ingest.tables import Record

DOCUMENT_SUFFIXES = tuple(READERS)
ALONE = FileNames()


@dataclass(frozen=True)
class DocumentRecord(Record):
    path: str = ""
    """Within its upload."""
    author_doubt: Doubt | None = None


def is_document(path: str) -> bool:
    return PurePath(path).suffix.lower() in DOCUMENT_SUFFIXES


def read_document(
    file: File, path_pattern: str | None, names: FileNames = ALONE, theme: str = ""
) -> DocumentRecord:
    from_path = match_path(file, path_pattern) if path_pattern else _as_fields(names.read(file, theme))
    sheet = read_sheet(file, from_path)
    labelled, doubt = dict(sheet.labelled), None
    headers = {field: label for label, field in LAYOUT.assign(labelled).items()}
    fields = {field: labelled.pop(label) for field, label in headers.items()}
    if not path_pattern:
        clues = names.read(file, f"{theme} {fields.get('prompt', '')}", sheet.text)
        from_path = _as_fields(clues._replace(student=None))
        if not {"email", "enrolment"} & {*fields, *from_path}:
            name, doubt = _author(fields.pop("student", None), sheet.is_name_bare, clues)
            fields |= {"student": name} if name else {}
    return DocumentRecord(
        str(file),
        from_path | fields | {"id": file.stem, "text": sheet.text},
        labelled,
        {"class": "turma", "date": "data"} | headers,
        left_out=sheet.left_out,
        doubts=sheet.doubts,
        path="/".join((*file.parts[:-1], file.stem)),
        author_doubt=doubt,
    )


def _as_fields(clues: Clues) -> dict[str, str]:
    fields = {"student": clues.student, "email": clues.email, "class": clues.class_name}
    return {name: value for name, value in fields.items() if value}


def _author(signed: str | None, is_bare: bool, clues: Clues) -> tuple[str | None, Doubt | None]:
    """From the name in the document and the name in its path."""
    if not clues.student or (signed and not clues.is_sure):
        return signed, None
    if not signed:
        return (clues.student, None) if clues.is_sure else (None, Doubt("unclear", clues.student))
    if likeness(signed, clues.student):
        return max(signed, clues.student, key=lambda name: len(words_of(name))), None
    if not is_person(clues.student):
        return signed, None
    # A line with no label may be a title, such as "Maria da Penha".
    return (clues.student, None) if is_bare else (None, Doubt("conflict", f"{signed} / {clues.student}"))
