"""Reads the list of a class's students, pasted or in a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.cleaning import clean_line, clean_spacing
from entrelinhas.ingest.essays.layout import LAYOUT as ESSAYS
from entrelinhas.ingest.essays.paths import CLASS
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.school.columns import beside, school_year, with_whole_name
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
            if student := parse_student(record.fields):
                yield Listed(student, class_name, beside(record.extras, "school"), school_year(record.extras))
        except InputError as error:
            problems.append(located(record.place, error))


def parse_list(text: str, problems: list[str]) -> Iterator[Listed]:
    """A student on each line, perhaps with a number in the call, an e-mail and an enrolment number."""
    for line in filter(str.strip, clean_spacing(text).splitlines()):
        rest = CALL_NUMBER.sub("", line.strip())
        email = EMAIL.search(rest)
        enrolment = ENROLMENT.search(rest := EMAIL.sub("", rest))
        cells = [clean_line(each.strip(" ,<>()-–")) for each in re.split("[\t;]", ENROLMENT.sub("", rest))]
        if "student" in LAYOUT.assign(cells).values():
            continue
        name = " ".join(each for each in cells if each and not re.fullmatch(CLASS, each))
        # "Souza, Ana" is one student, and "Ana Souza, Rui Lima" is two.
        surname, *given = map(str.strip, name.split(","))
        is_inverted = len(given) == 1 and " " not in surname
        name = f"{given[0]} {surname}" if is_inverted else name
        if "," in name or len(name.split()) > LONGEST_NAME:
            problems.append(
                Message("{line!r} is not one student. Put each on a line of their own.", line=line[:60])
            )
        elif student := parse_student(
            {"student": name, "email": email and email[0], "enrolment": enrolment and enrolment[0]}
        ):
            yield Listed(student)
