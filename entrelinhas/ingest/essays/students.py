"""Recognises a student from one file to the next: by e-mail, then enrolment number, then name and class."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.values import NO_VALUE, as_key
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[^\W_]+)+")
COLUMNS = "student_id int4, name text, email text, enrolment text, name_key text, class_key text"
NOBODY = (*NO_VALUE, "anonimo", "anonima", "semnome", "naoinformado")
IDENTIFIERS = ("email", "enrolment", "name_key")


@dataclass(frozen=True)
class Student:
    name: str | None
    email: str | None
    enrolment: str | None
    name_key: str | None
    class_key: str | None

    @property
    def label(self) -> str:
        return self.email or self.enrolment or self.name_key or ""


def parse_student(fields: Mapping[str, Any]) -> Student | None:
    try:
        given = [as_key(fields.get(name)) for name in ("student", "email", "enrolment")]
    except InputError as error:
        raise InputError(Message("the student's name, e-mail or number is too long.")) from error
    name, email, enrolment = (each if each and fold(each) not in NOBODY else None for each in given)
    # Many students may write "não tenho" there, and must not become one.
    email = email if email and EMAIL.fullmatch(email) else None
    enrolment = enrolment if enrolment and (not name or any(map(str.isdigit, enrolment))) else None
    if name and not email and EMAIL.fullmatch(name):
        name, email = None, name
    if not (name or email or enrolment):
        return None
    class_key = fold(re.sub(r"(?i)turma|ano|s[ée]rie|(?<=\d)[º°ªo]", "", str(fields.get("class") or "")))
    return Student(
        name,
        email and email.lower(),
        enrolment and enrolment_key(enrolment),
        name and fold(name),
        class_key or None,
    )


def enrolment_key(number: str) -> str:
    """Spreadsheets drop leading zeros."""
    return number.lstrip("0").upper() or "0"


def identify(connection: Connection, students: Sequence[Student]) -> dict[Student, int]:
    """Each one's id. New students are added, and known ones gain the identifiers that they lacked."""
    if not students:
        return {}
    connection.execute(SQL["lock"])
    wanted = {name: [getattr(each, name) for each in students if getattr(each, name)] for name in IDENTIFIERS}
    stored = {row[0]: Student(*row[1:]) for row in connection.execute(SQL["candidates"], wanted)}
    roll, fresh = _Roll(stored), iter(range(-1, -len(students) - 1, -1))
    # The best identified come first, so that the result does not depend on the order of the rows.
    ordered = sorted(dict.fromkeys(students), key=lambda each: (not each.email, not each.enrolment))
    ids = {each: roll.enter(roll.find(each) or next(fresh), each) for each in ordered}
    new = [id_ for id_ in roll.known if id_ < 0]
    final = dict(zip(new, reserve_ids(connection, "student", len(new)), strict=True))
    copy_rows(connection, "student", COLUMNS, ((final[id_], *vars(roll.known[id_]).values()) for id_ in new))
    changed = [(*astuple(roll.known[id_]), id_) for id_ in stored if roll.known[id_] != stored[id_]]
    connection.cursor().executemany(SQL["update"], changed)
    return {student: final.get(id_, id_) for student, id_ in ids.items()}


class _Roll:
    def __init__(self, stored: Mapping[int, Student]) -> None:
        self.known: dict[int, Student] = {}
        self._index: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        for id_, student in stored.items():
            self.enter(id_, student)

    def enter(self, id_: int, student: Student) -> int:
        if old := self.known.get(id_):
            merged = {name: getattr(old, name) or value for name, value in vars(student).items()}
            student = Student(**merged | {"class_key": student.class_key or old.class_key})
        self.known[id_] = student
        for name in IDENTIFIERS:
            if value := getattr(student, name):
                self._index[name, value].add(id_)
        return id_

    def find(self, student: Student) -> int | None:
        for name in IDENTIFIERS:
            ids = self._index.get((name, getattr(student, name)), ())
            fitting = [id_ for id_ in ids if _may_be(name, student, self.known[id_])]
            if len(fitting) > 1:
                # Among namesakes, only a record that says exactly as much as this one is safe.
                fitting = [id_ for id_ in fitting if astuple(self.known[id_])[1:] == astuple(student)[1:]]
            if fitting:
                return min(fitting)
        return None


def _may_be(shared: str, one: Student, other: Student) -> bool:
    def agree(name: str) -> bool:
        return None in (pair := (getattr(one, name), getattr(other, name))) or pair[0] == pair[1]

    if shared == "enrolment":
        # Two schools may use the same numbers.
        first_names = {fold(each.name.split()[0]) for each in (one, other) if each.name}
        return len(first_names) < 2 and (
            agree("email") or bool(one.name and other.name and agree("name_key"))
        )
    return shared == "email" or all(map(agree, ("email", "enrolment", "class_key")))
