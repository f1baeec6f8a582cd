"""Reads a document that holds one essay, and tells its author from its heading or its path."""

import re
from itertools import takewhile

from entrelinhas.ingest.cleaning import clean_lines, fold
from entrelinhas.ingest.essay_layout import LAYOUT
from entrelinhas.ingest.essay_paths import CLASS, guess_from_path, match_path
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

LABEL = re.compile(
    r"(?<!\w)(nome(?: completo| d[oa](?: ?\(a\))? (?:alun[oa]|estudante))?|alun[oa]|estudante|"
    r"name|student|e-?mail|"
    r"matr[íi]cula|ra|turma|class|s[ée]rie|ano|data|date|tema|t[íi]tulo|title|escola|col[ée]gio|professora?|"
    r"prof\.?|disciplina|turno|n\.?[º°o]\.?|n[úu]mero)(?: ?\(a\))? ?:",
    re.IGNORECASE,
)
NAME = r"[A-ZÀ-Ý][^\W\d_]+(?: (?:d[aeo]s? |e )?[A-ZÀ-Ý][^\W\d_]*\.?){1,5}"
NAME_AND_CLASS = re.compile(rf"({NAME}) ?[-–—,|/(]? ?({CLASS})\)?")
SCHOOL = re.compile(r"(?i)(escola|col[ée]gio|instituto|centro|e\. ?e|reda[çc][ãa]o)\b")
HEADING_LINES = 12
LONGEST_VALUE = 15


def read_document(file: File, path_pattern: str | None) -> Record:
    text = READERS[file.suffix](file, MEGABYTE).text
    if file.suffix == ".pdf":
        text = "\n".join(find_paragraphs(drop_page_furniture(text, []), is_wrapped=True))
    labelled, body = _split_heading(clean_lines(text))
    headers = {field: label for label, field in LAYOUT.assign(labelled).items()}
    fields = {field: labelled.pop(label) for field, label in headers.items()}
    if path_pattern:
        fields = match_path(file, path_pattern) | fields
    else:
        guessed = guess_from_path(file)
        fields = ({**guessed, "student": ""} if {"email", "enrolment"} & fields.keys() else guessed) | fields
    fields |= {"id": file.stem, "text": "\n".join(body)}
    return Record(str(file), fields, labelled, {"class": "turma", "date": "data"} | headers)


def _split_heading(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """The values of the labelled lines at the top, such as "Nome: Ana  Turma: 3A", and the other lines."""
    labelled: dict[str, str] = {}
    filled = [(number, line) for number, line in enumerate(lines) if line][:HEADING_LINES]
    dropped, pending = set(), None
    for number, line in takewhile(lambda each: LABEL.match(each[1]) or not _is_prose(each[1]), filled):
        _, *pieces = LABEL.split(line) if LABEL.match(line) else [line]
        values = [value.strip(" _-–—|,;/") for value in pieces[1::2]]
        if any(
            _is_prose(value) and fold(name) != "tema" for name, value in zip(pieces[::2], values, strict=True)
        ):
            break
        if pieces:
            labelled |= {name: value for name, value in zip(pieces[::2], values, strict=True) if value}
            # In a table, the value is in the next cell.
            pending = pieces[-2] if not pieces[-1] else None
        elif pending:
            labelled[pending], pending = line, None
        elif match := NAME_AND_CLASS.fullmatch(line):
            labelled |= {"nome": match[1], "turma": match[2]}
        elif re.fullmatch(CLASS, line):
            labelled["turma"] = line
            if number and re.fullmatch(NAME, lines[number - 1]) and number - 1 not in dropped:
                labelled.setdefault("nome", lines[number - 1])
                dropped.add(number - 1)
        elif not (SCHOOL.match(line) and any(LABEL.match(later) for at, later in filled if at > number)):
            continue
        dropped.add(number)
    return labelled, [line for number, line in enumerate(lines) if number not in dropped]


def _is_prose(line: str) -> bool:
    return len(LABEL.sub("", line).split()) > LONGEST_VALUE or (line.endswith(".") and len(line.split()) > 7)
