"""Reads a document that holds one essay, and tells its author from its heading or its path."""

import re
from itertools import takewhile

from entrelinhas.ingest.cleaning import clean_lines, fold
from entrelinhas.ingest.essay_layout import LAYOUT
from entrelinhas.ingest.essay_paths import (
    CLASS,
    NUMBERED_CLASS,
    OTHER_SMALL_WORDS,
    guess_from_path,
    match_path,
)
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
    r"(?<!\w)(nome(?: completo)?(?: d[oa](?: ?\(a\))? (?:alun[oa]|estudante))?|alun[oa]|estudante|"
    r"name|student|e-?mail|"
    r"matr[íi]cula|ra|turma|class|s[ée]rie|ano|data|date|tema|t[íi]tulo|title|escola|col[ée]gio|professora?|"
    r"prof\.?|disciplina|turno|n\.?[º°o]\.?|n[úu]mero)(?: ?\(a\))? ?:",
    re.IGNORECASE,
)
NAME = r"[A-ZÀ-Ý][^\W\d_]+(?: (?:d[aeo]s? |e )?[A-ZÀ-Ý][^\W\d_]*\.?){1,5}"
NAME_AND_CLASS = re.compile(rf"({NAME}) ?([-–—,|/(])? ?({CLASS})\)?")
CLASS_AFTER_NAME = re.compile(rf"(\D+?)[-–—,|/( ]+({CLASS}|{NUMBERED_CLASS})\)?")
TECHNOLOGY = re.compile(r"[2-6]G|[234]D|[48]K")
DATE = re.compile(r"(?i)\d ?[/.-] ?\w+ ?[/.-] ?\d|\d/\d|\d\S* de [a-zç]+(?: de \d+)?\.?$")
SCHOOL = re.compile(r"(?i)(escola|col[ée]gio|instituto|centro|e\. ?e|reda[çc][ãa]o)\b")
HEADING_LINES = 12
LONGEST_VALUE = 15


def read_document(file: File, path_pattern: str | None) -> Record:
    text = READERS[file.suffix](file, MEGABYTE).text
    if file.suffix == ".pdf":
        text = "\n".join(find_paragraphs(drop_page_furniture(text, []), is_wrapped=True))
    from_path = match_path(file, path_pattern) if path_pattern else guess_from_path(file)
    labelled, body = _split_heading(clean_lines(text), from_path.get("class"))
    headers = {field: label for label, field in LAYOUT.assign(labelled).items()}
    fields = {field: labelled.pop(label) for field, label in headers.items()}
    if match := CLASS_AFTER_NAME.fullmatch(fields.get("student", "")):
        fields = {"class": match[2]} | fields | {"student": match[1]}
    if not path_pattern and {"email", "enrolment"} & fields.keys():
        from_path["student"] = ""
    fields = from_path | fields | {"id": file.stem, "text": "\n".join(body)}
    return Record(str(file), fields, labelled, {"class": "turma", "date": "data"} | headers)


def _split_heading(lines: list[str], path_class: str | None) -> tuple[dict[str, str], list[str]]:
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
        if pending and not _can_follow(pending, line):
            pending = None
        if pieces:
            labelled |= {name: value for name, value in zip(pieces[::2], values, strict=True) if value}
            # In a table, the value is in the next cell.
            pending = pieces[-2] if not pieces[-1] else None
        elif pending:
            labelled[pending], pending = line, None
        elif (match := NAME_AND_CLASS.fullmatch(line)) and not _is_title(match[2], match[3], path_class):
            labelled |= {"nome": match[1], "turma": match[3]}
        elif re.fullmatch(CLASS, line):
            labelled["turma"] = line
            if number and re.fullmatch(NAME, lines[number - 1]) and number - 1 not in dropped:
                labelled.setdefault("nome", lines[number - 1])
                dropped.add(number - 1)
        elif not (SCHOOL.match(line) and any(LABEL.match(later) for at, later in filled if at > number)):
            continue
        dropped.add(number)
    return labelled, [line for number, line in enumerate(lines) if number not in dropped]


def _is_title(separator: str | None, code: str, path_class: str | None) -> bool:
    """Tells "Desafios da Internet 5G" from "Ana Souza 3A"."""
    if not re.fullmatch(r"\d[A-Z]", code):
        return False
    is_technology = bool(TECHNOLOGY.fullmatch(code))
    if not path_class:
        return is_technology and not separator
    agrees = re.search(rf"{code[0]}.*{code[1]}$", path_class, re.IGNORECASE)
    return not agrees and (is_technology or not separator)


def _can_follow(label: str, line: str) -> bool:
    """Whether the line is the value of the bare label above it, which may just have been left blank."""
    words = line.split()
    match LAYOUT.assign([label]).get(label):
        case "date":
            return bool(DATE.search(line))
        case "email":
            return "@" in line
        case "student":
            return not {*map(str.lower, words)} & {*OTHER_SMALL_WORDS}
        case field if field in ("class", "enrolment") or fold(label) in ("ano", "n", "no", "numero"):
            return len(words) == 1 or bool(re.match(rf"\S*\d|{CLASS}|\w+ (?i:ano|[a-z])\b$", line))
    return True


def _is_prose(line: str) -> bool:
    return len(LABEL.sub("", line).split()) > LONGEST_VALUE or (line.endswith(".") and len(line.split()) > 7)
