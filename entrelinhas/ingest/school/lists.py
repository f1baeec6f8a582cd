"""Reads the list of a class's students, pasted or in a sheet."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, compress, filterfalse
from typing import NamedTuple

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.cleaning import clean_line, clean_spacing, fold
from entrelinhas.ingest.essays.layout import LAYOUT as ESSAYS
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.school.classes import CLASS
from entrelinhas.ingest.school.columns import BESIDE, beside, school_year, with_whole_name
from entrelinhas.ingest.school.students import EMAIL, Student, parse_student
from entrelinhas.ingest.tables import read_table
from entrelinhas.ingest.values import as_line
from entrelinhas.translation import Message

LAYOUT = Layout(
    {
        "student": (*ESSAYS.fields["student"], "alunos", "estudantes", "nomes"),
        **{name: ESSAYS.fields[name] for name in ("email", "enrolment", "class")},
    },
    required=["student"],
)
CALL_NUMBER = re.compile(r"^(?:\d{1,2}(?!\d)[º°]?|[-•*])[\s.)–-]*")
ENROLMENT = re.compile(r"(?<![^\W_])\d[\d./-]{2,}\w?(?![^\W_])")
CELLS = re.compile("[\t;]")
BIRTH = re.compile(r"\b\d\d?([/.-])\d\d?\1(?:19|20)?\d\d\b(?![./-])")
# A school's list has these beside a name: in a column, in brackets or after a dash.
REMARK = re.compile(r"\(([^()]*)\)| [-–] ([^\t;]*)")
HAS_LEFT = re.compile(
    "(baixa)?(transferid[oa]|transferencia|remanejad[oa]|remanejamento|desistente|evadid[oa]|inativ[oa]"
    "|(matricula)?cancelad[oa]|abandono)"
)
NO_NAME = re.compile(r"ativ[oa]|matriculad[oa]|cursando|frequente|[mf]|masculino|feminino|\d*")
LONGEST_NAME = 10  # words


class Listed(NamedTuple):
    student: Student
    class_name: str | None = None
    school: str | None = None
    year: int | None = None


def read_list(file: File, problems: list[str]) -> Iterator[Listed]:
    if file.suffix == ".txt":
        yield from parse_list(file.read_text(MEGABYTE), problems)
        return
    for record in (with_whole_name(each, LAYOUT) for each in read_table(file, LAYOUT, problems)):
        sheet = record.extras.get("sheet", "")
        class_name = as_line(record.fields.get("class")) or (sheet if re.fullmatch(CLASS, sheet) else None)
        try:
            name = as_line(record.fields.get("student")) or ""
            student = parse_student({**record.fields, "student": _without_remarks(name)})
            if student and not _has_left(student, [name, *record.extras.values()], problems):
                yield Listed(student, class_name, beside(record.extras, "school"), school_year(record.extras))
        except InputError as error:
            problems.append(located(record.place, error))


def parse_list(text: str, problems: list[str]) -> Iterator[Listed]:
    """A student on each line, perhaps with a number in the call, an e-mail and an enrolment number."""
    is_read: list[bool] = []
    for line in filter(str.strip, clean_spacing(text).splitlines()):
        given_cells = [clean_line(each) for each in CELLS.split(line)]
        if "student" in (known := LAYOUT.assign(given_cells)).values():
            beside_it = BESIDE.assign(given_cells)
            is_read = [each in known or beside_it.get(each) == "surname" for each in given_cells]
            continue
        # Rows copied from a sheet come with its other columns.
        read = compress(given_cells, is_read) if len(is_read) == len(given_cells) else given_cells
        rest = BIRTH.sub("", CALL_NUMBER.sub("", "\t".join(read).strip()))
        email = EMAIL.search(rest)
        enrolment = ENROLMENT.search(rest := EMAIL.sub("", rest))
        cells = [each.strip(" ,<>-–") for each in CELLS.split(_without_remarks(ENROLMENT.sub("", rest)))]
        name = clean_line(" ".join(filterfalse(_is_remark, cells)))
        # "Souza, Ana" is one student, and "Ana Souza, Rui Lima" is two.
        surname, *given = map(str.strip, name.split(","))
        is_inverted = len(given) == 1 and " " not in surname
        name = f"{given[0]} {surname}" if is_inverted else name
        if "," in name or len(name.split()) > LONGEST_NAME:
            problems.append(
                Message("{line!r} is not one student. Put each on a line of their own.", line=line[:60])
            )
            continue
        fields = {"student": name, "email": email and email[0], "enrolment": enrolment and enrolment[0]}
        if (student := parse_student(fields)) and not _has_left(student, given_cells, problems):
            yield Listed(student)


def _is_remark(text: str) -> bool:
    return bool(
        NO_NAME.fullmatch(fold(text)) or HAS_LEFT.fullmatch(fold(text)) or re.fullmatch(CLASS, text.strip())
    )


def _without_remarks(text: str) -> str:
    """Anything else in brackets stays: it may be what tells two namesakes apart."""
    return REMARK.sub(lambda found: "" if _is_remark(found[1] or found[2] or "") else found[0], text)


def _has_left(student: Student, cells: Iterable[object], problems: list[str]) -> bool:
    """On the roster, they would be missing from every assignment."""
    for cell in map(str, cells):
        for remark in (cell, *chain(*REMARK.findall(cell))):
            if HAS_LEFT.fullmatch(fold(remark)):
                told = Message("{name} was not added, because the list says “{remark}”.")
                problems.append(told.filled(name=student.name or student.label, remark=remark.strip()))
                return True
    return False
