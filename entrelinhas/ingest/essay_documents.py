"""Reads a document that holds one essay, and tells its author from its heading or its path."""

import re
from itertools import takewhile

from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_lines, fold
from entrelinhas.ingest.essay_layout import LAYOUT
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats import documents
from entrelinhas.ingest.pages import drop_page_furniture
from entrelinhas.ingest.paragraphs import find_paragraphs
from entrelinhas.ingest.students import EMAIL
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
CLASS = (
    r"(?i:turma)[ _-]*\w[\wº°ª -]{0,11}|\d[º°ª] ?(?i:ano|s[ée]rie)|"
    r"\d[º°ªo]? ?(?i:ano|s[ée]rie)?[ _-]?(?:EM ?)?[A-Z]"
)
NAME = r"[A-ZÀ-Ý][^\W\d_]+(?: (?:d[aeo]s? |e )?[A-ZÀ-Ý][^\W\d_]*\.?){1,5}"
NAME_AND_CLASS = re.compile(rf"({NAME}) ?[-–—,|/(]? ?({CLASS})\)?")
SCHOOL = re.compile(r"(?i)(escola|col[ée]gio|instituto|centro|e\. ?e|reda[çc][ãa]o)\b")
HEADING_LINES = 12
LONGEST_VALUE = 15
NOT_A_NAME = frozenset(
    [
        "redacao",
        "redacoes",
        "essay",
        "essays",
        "texto",
        "text",
        "documento",
        "document",
        "doc",
        "arquivo",
        "file",
        "final",
        "copia",
        "copy",
        "versao",
        "tema",
        "semana",
        "week",
        "enem",
        "aluno",
        "aluna",
        "student",
        "novo",
        "nova",
        "new",
        "corrigida",
        "revisada",
        "rascunho",
        "teste",
        "test",
        "exemplo",
        "sample",
        "sem",
        "titulo",
        "untitled",
        "scan",
        "entrega",
        "atividade",
        "turma",
    ]
)
PARTICLES = ("de", "da", "do", "das", "dos", "e")
OTHER_SMALL_WORDS = (
    "o",
    "a",
    "os",
    "as",
    "no",
    "na",
    "nos",
    "nas",
    "em",
    "para",
    "sobre",
    "um",
    "uma",
    "the",
)
PATH_FIELDS = ("student", "email", "enrolment", "class", "date", "prompt")


def read_document(file: File, path_pattern: str | None) -> Record:
    text = READERS[file.suffix](file).text
    if file.suffix == ".pdf":
        text = "\n".join(find_paragraphs(drop_page_furniture(text, []), is_wrapped=True))
    labelled, body = _split_heading(clean_lines(text))
    headers = {field: label for label, field in LAYOUT.assign(labelled).items()}
    fields = {field: labelled.pop(label) for field, label in headers.items()}
    if path_pattern:
        fields = _match_path(file, path_pattern) | fields
    else:
        guessed = _guess_from_path(file)
        fields = ({**guessed, "student": ""} if {"email", "enrolment"} & fields.keys() else guessed) | fields
    fields |= {"id": file.stem, "text": "\n".join(body)}
    return Record(str(file), fields, labelled, {"class": "turma", "date": "data"} | headers)


def compile_path_pattern(pattern: str) -> re.Pattern[str]:
    """A pattern such as {class}/{student}, for the end of a path without its extension."""
    pieces = re.split(r"\{(\w*)\}", re.sub(rf"({'|'.join(map(re.escape, READERS))})$", "", pattern))
    names = [LAYOUT.assign([name]).get(name) for name in pieces[1::2]]
    if not names or len(set(names)) < len(names) or not set(names) <= set(PATH_FIELDS):
        raise UsageError(
            f'Write --path-pattern like "{{class}}/{{student}}", from: {", ".join(PATH_FIELDS)}.'
        )
    pieces[::2] = [re.escape(each).replace(r"\*", "[^/]*?") for each in pieces[::2]]
    pieces[1::2] = [f"(?P<{name}>[^/]+?)" for name in names]
    return re.compile(f"(?:^|/){''.join(pieces)}$", re.IGNORECASE)


def _match_path(file: File, pattern: str) -> dict[str, str]:
    match = compile_path_pattern(pattern).search(file.origin.replace("\\", "/")[: -len(file.suffix)])
    return match.groupdict() if match else {}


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


def _guess_from_path(file: File) -> dict[str, str]:
    *folders, _ = file.parts
    classes = [folder for folder in folders if re.fullmatch(CLASS, folder)]
    fields = {"class": classes[-1]} if classes else {}
    for part in (file.stem, *folders[-1:]):
        if email := EMAIL.search(part):
            return fields | {"email": email[0]}
        words = [
            word
            for word in re.split(r"[\s_.,()-]+", part)
            if word.replace("'", "").isalpha() and fold(word) not in NOT_A_NAME
        ]
        while words and words[0].lower() in PARTICLES:
            del words[0]
        # One word may as well name a folder's subject as a person.
        fewest = 1 if part == file.stem else 2
        if (
            fewest <= len(words) <= 6
            and len(words[0]) > 2
            and not {*map(str.lower, words)} & {*OTHER_SMALL_WORDS}
        ):
            return fields | {
                "student": " ".join(word if word in PARTICLES else word.title() for word in words)
            }
    return fields
