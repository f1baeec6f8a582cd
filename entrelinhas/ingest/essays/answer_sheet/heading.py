"""Tells the heading of a document, such as "Nome: Ana  Turma: 3A", from the essay under it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.answer_sheet.labels import find_values, is_kept, is_number_label
from entrelinhas.ingest.essays.answer_sheet.names import (
    NAME,
    has_surname,
    is_given_name,
    is_person,
    may_be_a_name,
)
from entrelinhas.ingest.essays.answer_sheet.printed import is_prose
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.school.classes import CLASS, NUMBERED_CLASS

NAME_AND_CLASS = re.compile(rf"({NAME}) ?([-–—,|/(])? ?({CLASS})\)?")
NAME_AND_NUMBER = re.compile(rf"({NAME})[-–—,|/ ]+(?=[Nn]\.? ?[º°] ?:? ?\d|(?i:turma|s[ée]rie) ?:)")
CLASS_AT_THE_END = re.compile(rf"(\D+?|\d\d?)[-–—,|/( ]+({CLASS}|{NUMBERED_CLASS})\)?")
TECHNOLOGY = re.compile(r"[2-6]G|[234]D|[48]K")
DATE = re.compile(r"(?i)\d ?[/.-] ?\w+ ?[/.-] ?\d|\d/\d\d?\b|\d\S* de [a-zç]+(?: de \d+)?\.?$")
DATE_LINE = re.compile(
    r"(?:[A-ZÀ-Ý][\w /-]{2,30}, )?(\d\d?/\d\d?/\d{2,4}|\d\d?º? de [A-Za-zç]+ de 20\d\d)\.?"
)
SCHOOL = re.compile(r"(?i)(escola|col[ée]gio|instituto|centro|e\. ?e|reda[çc][ãa]o)\b")
HEADING_LINES = 30
SHORT_VALUE = 7  # words


@dataclass
class Heading:
    """Takes in the labelled lines at the top of a document, at its foot, and in its page headers."""

    hints: Mapping[str, str]
    """The student and the class that the file's path suggests."""
    body: str
    """The document's prose, which tells a title such as "Paulo Freire" from a student's name."""
    labelled: dict[str, str] = field(default_factory=dict)
    is_name_bare: bool = False

    def take(self, lines: list[str]) -> set[int]:
        """Returns the places of the heading's lines. A value that it already has stands."""
        filled = [number for number, line in enumerate(lines) if line][:HEADING_LINES]
        filled = [*takewhile(lambda number: not opens_the_essay(lines[number]), filled)]
        has_label = [bool(find_values(lines[number])) for number in filled]
        taken: set[int] = set()
        found: dict[str, str] = {}
        bare_label: str | None = None
        for at, number in enumerate(filled):
            line, above, bare_label = lines[number], bare_label, None
            if values := find_values(line):
                found |= {label: value for label, value in values.items() if value}
                bare_label = [*values][-1] if line.endswith(":") else None
            elif values := self._unlabelled(line):
                found |= values
            elif above and _is_value_of(above, line, is_between_labels=any(has_label[at + 1 : at + 2])):
                found[above] = line
            elif re.fullmatch(CLASS, line):
                found["turma"] = line
                if (
                    at
                    and (above_it := filled[at - 1]) not in taken
                    and self._may_be_the_name(lines[above_it])
                ):
                    found.setdefault("nome", lines[above_it])
                    taken.add(above_it)
            elif date := DATE_LINE.fullmatch(line):
                found.setdefault("data", date[1])
            elif not (SCHOOL.match(line) and any(has_label[at:])):
                continue
            taken.add(number)
        self.labelled = (
            _with_class({label: each for label, each in found.items() if is_kept(label)}) | self.labelled
        )
        name = next((at for at in filled if at not in taken and self._is_the_student(lines[at])), None)
        if name is not None:
            self.is_name_bare |= "nome" not in self.labelled
            self.labelled.setdefault("nome", re.sub(r"(?<=\w\w)\.$", "", lines[name]))
            taken.add(name)
        return taken

    def _unlabelled(self, line: str) -> dict[str, str]:
        if (match := NAME_AND_NUMBER.match(line)) and may_be_a_name(match[1]):
            rest = re.sub(r"^(\D+?[º°]) ?:?", r"\1:", line[match.end() :])
            return {"nome": match[1]} | find_values(rest) if is_person(match[1]) else {}
        if (match := NAME_AND_CLASS.fullmatch(line)) and not _is_title(
            match[2], match[3], self.hints.get("class")
        ):
            return {"nome": match[1], "turma": match[3]}
        return {}

    def _may_be_the_name(self, line: str) -> bool:
        return bool(re.fullmatch(NAME, line)) and may_be_a_name(line)

    def _is_the_student(self, line: str) -> bool:
        known = self.labelled.get("nome") or self.hints.get("student") or ""
        words, known_words = ({*map(fold, each.split())} for each in (line, known))
        if known and is_person(known) and is_given_name(known.split()[0]):
            return words == known_words or (len(words & known_words) > 1 and is_person(line))
        if "nome" in self.labelled:
            return words == known_words
        return is_person(line) and line.split()[-1].title() not in self.body


def opens_the_essay(line: str) -> bool:
    values = find_values(line) or {"": line}
    return any(is_prose(value) and not fold(label).startswith("tema") for label, value in values.items())


def _with_class(values: dict[str, str]) -> dict[str, str]:
    """The class may follow the name or the number, or come in two halves: "Série: 3º  Turma: A"."""
    labels = {fold(label): label for label in values}
    year, group = labels.get("serie") or labels.get("ano"), labels.get("turma")
    if (
        year
        and group
        and re.fullmatch(r"\d(?:\D.{,8})?", values[year])
        and re.fullmatch(r"\W?\w\W?", values[group])
    ):
        values[group] = f"{values.pop(year)} {fold(values[group]).upper()}"
    elif year and not group and re.fullmatch(CLASS, values[year]):
        values["turma"] = values.pop(year)
    for label in [label for label in values if label == "nome" or is_number_label(label)]:
        if match := CLASS_AT_THE_END.fullmatch(values[label]):
            values[label] = match[1]
            values.setdefault(group or "turma", match[2])
    return values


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
    words, field = line.split(), LAYOUT.assign([label]).get(label)
    if not is_kept(label):
        return False
    if field == "date":
        return len(words) <= SHORT_VALUE and bool(DATE.search(line))
    if field == "email":
        return len(words) == 1 and "@" in line
    if field in ("class", "enrolment") or fold(label) == "ano" or is_number_label(label):
        is_code = re.fullmatch(rf"{CLASS}|\S*\d\S*(?: \w+)?|\w|\w+ (?i:ano(?: \w)?|\w)", line)
        return bool(is_code) or (is_between_labels and len(words) <= 3 and not re.fullmatch(NAME, line))
    if field == "student":
        is_name = is_person(line) or (len(words) <= SHORT_VALUE and has_surname(line))
        return may_be_a_name(line) and not SCHOOL.match(line) and (is_between_labels or is_name)
    return is_between_labels and not re.fullmatch(CLASS, line)
