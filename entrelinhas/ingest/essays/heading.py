"""Tells the heading of a document, such as "Nome: Ana  Turma: 3A", from the essay under it."""

import re
from itertools import takewhile

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.essays.paths import CLASS, NEVER_IN_A_NAME

LABEL = re.compile(
    r"(?<!\w)(nome(?: completo)?(?: d[oa](?: ?\(a\))? (?:alun[oa]|estudante))?|alun[oa]|estudante|"
    r"name|student|e-?mail|"
    r"matr[íi]cula|ra|turma|class|s[ée]rie|ano|data|date|tema|t[íi]tulo|title|escola|col[ée]gio|professora?|"
    r"prof\.?|disciplina|turno|n\.?[º°o]\.?|n[úu]mero)(?: ?\(a\))? ?:",
    re.IGNORECASE,
)
NAME = r"[A-ZÀ-Ý][^\W\d_]+(?: (?:d[aeo]s? |e )?[A-ZÀ-Ý][^\W\d_]*\.?){1,5}"
NAME_AND_CLASS = re.compile(rf"({NAME}) ?([-–—,|/(])? ?({CLASS})\)?")
# Model-written: common surnames that are not also words of a title.
SURNAME = re.compile(
    "silva|sou[sz]a|santos|oliveira|pereira|ferreira|alves|rodrigues|lima|gomes|ribeiro|martins|carvalho|almeida|"
    "lopes|soares|fernandes|vieira|barbosa|araujo|andrade|moreira|nunes|marques|mendes|freitas|cardoso|goncalves|"
    "santana|teixeira|conceicao|mell?o|mora[ei]s|batista|monteiro|cavalcant[ei]|bezerra|borges|miranda|medeiros"
)
TECHNOLOGY = re.compile(r"[2-6]G|[234]D|[48]K")
DATE = re.compile(r"(?i)\d ?[/.-] ?\w+ ?[/.-] ?\d|\d/\d\d?\b|\d\S* de [a-zç]+(?: de \d+)?\.?$")
SCHOOL = re.compile(r"(?i)(escola|col[ée]gio|instituto|centro|e\. ?e|reda[çc][ãa]o)\b")
HEADING_LINES = 12
LONGEST_VALUE, SHORT_VALUE = 15, 7  # words


def split_heading(lines: list[str], path_class: str | None) -> tuple[dict[str, str], list[str]]:
    """The values at the top by their labels, and the other lines."""
    labelled: dict[str, str] = {}
    filled = [number for number, line in enumerate(lines) if line][:HEADING_LINES]
    has_label = [bool(LABEL.match(lines[number])) for number in filled]
    dropped: set[int] = set()
    bare_label: str | None = None
    for at, number in enumerate(takewhile(lambda number: not _opens_the_essay(lines[number]), filled)):
        line, above, bare_label = lines[number], bare_label, None
        if values := _values(line):
            labelled |= {label: value for label, value in values.items() if value}
            bare_label = [*values][-1] if line.endswith(":") else None
        elif (match := NAME_AND_CLASS.fullmatch(line)) and not _is_title(match[2], match[3], path_class):
            labelled |= {"nome": match[1], "turma": match[3]}
        elif above and _is_value_of(above, line, is_between_labels=any(has_label[at + 1 : at + 2])):
            labelled[above] = line
        elif re.fullmatch(CLASS, line):
            labelled["turma"] = line
            if number and re.fullmatch(NAME, lines[number - 1]) and number - 1 not in dropped:
                labelled.setdefault("nome", lines[number - 1])
                dropped.add(number - 1)
        elif not (SCHOOL.match(line) and any(has_label[at:])):
            continue
        dropped.add(number)
    return labelled, [line for number, line in enumerate(lines) if number not in dropped]


def _values(line: str) -> dict[str, str]:
    """By label, if the line starts with one."""
    _, *pieces = LABEL.split(line) if LABEL.match(line) else [line]
    return {label: value.strip(" _-–—|,;/") for label, value in zip(pieces[::2], pieces[1::2], strict=True)}


def _opens_the_essay(line: str) -> bool:
    values = _values(line) or {"": line}
    return any(_is_prose(value) and fold(label) != "tema" for label, value in values.items())


def _is_prose(text: str) -> bool:
    return len(text.split()) > (SHORT_VALUE if text.endswith(".") else LONGEST_VALUE)


def _is_title(separator: str | None, code: str, path_class: str | None) -> bool:
    """Tells "Desafios da Internet 5G" from "Ana Souza 3A"."""
    if not re.fullmatch(r"\d[A-Z]", code):
        return False
    is_technology = bool(TECHNOLOGY.fullmatch(code))
    if not path_class:
        return is_technology and not separator
    agrees = re.search(rf"{code[0]}.*{code[1]}$", path_class, re.IGNORECASE)
    return not agrees and (is_technology or not separator)


def _is_value_of(label: str, line: str, is_between_labels: bool) -> bool:
    """The label may have been left blank. In doubt the line stays in the essay, where it does no harm."""
    words, field = line.lower().split(), LAYOUT.assign([label]).get(label)
    if field == "date":
        return len(words) <= SHORT_VALUE and bool(DATE.search(line))
    if field == "email":
        return len(words) == 1 and "@" in line
    if field in ("class", "enrolment") or fold(label) in ("ano", "n", "no", "numero"):
        is_code = re.fullmatch(rf"{CLASS}|\S*\d\S*(?: \w+)?|\w|\w+ (?i:ano(?: \w)?|\w)", line)
        return bool(is_code) or (is_between_labels and len(words) <= 3 and not re.fullmatch(NAME, line))
    if field == "student":
        may_be_a_name = NEVER_IN_A_NAME.isdisjoint(words) and not SCHOOL.match(line)
        has_surname = len(words) <= SHORT_VALUE and any(SURNAME.fullmatch(fold(word)) for word in words[1:])
        return may_be_a_name and (is_between_labels or has_surname)
    return is_between_labels and not re.fullmatch(CLASS, line)
