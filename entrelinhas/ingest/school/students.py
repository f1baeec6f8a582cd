"""Recognises a student from one file to the next: by e-mail, then enrolment number, then name and class."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field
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
COLUMNS = "student_id int4, name text, email text, enrolment text, name_key text"
NOBODY = (*NO_VALUE, "anonimo", "anonima", "semnome", "naoinformado")
IDENTIFIERS = ("email", "enrolment", "name_key")


@dataclass(frozen=True)
class Student:
    name: str | None
    email: str | None
    enrolment: str | None
    name_key: str | None

    @property
    def label(self) -> str:
        return self.email or self.enrolment or self.name_key or ""


Pupil = tuple[Student, int | None]
"""A student as a file gives them, and their class's id."""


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
    return Student(
        name,
        email and email.lower(),
        enrolment and enrolment_key(enrolment),
        name and fold(name),
    )


def enrolment_key(number: str) -> str:
    """Spreadsheets drop leading zeros."""
    return number.lstrip("0").upper() or "0"


def identify(connection: Connection, pupils: Sequence[Pupil]) -> dict[Pupil, int]:
    """Each one's id. New students are added, and known ones gain the identifiers that they lacked."""
    if not pupils:
        return {}
    roll, stored = _Roll(), {}
    wanted = {name: [*filter(None, (getattr(each, name) for each, _ in pupils))] for name in IDENTIFIERS}
    for id_, *own, class_ids, aliases in connection.execute(SQL["candidates"], wanted):
        stored[id_] = Student(*own)
        roll.add(id_, _Known(stored[id_], set(class_ids), [Student(*each) for each in aliases or ()]))
    fresh = iter(range(-1, -len(pupils) - 1, -1))
    # The best identified come first, so that the result does not depend on the order of the rows.
    ordered = sorted(dict.fromkeys(pupils), key=lambda each: (not each[0].email, not each[0].enrolment))
    ids = {each: roll.enter(roll.find(*each) or next(fresh), *each) for each in ordered}
    now = {id_: known.student for id_, known in roll.known.items()}
    new = [id_ for id_ in now if id_ < 0]
    final = dict(zip(new, reserve_ids(connection, "student", len(new)), strict=True))
    copy_rows(connection, "student", COLUMNS, ((final[id_], *vars(now[id_]).values()) for id_ in new))
    changed = [(*astuple(now[id_]), id_) for id_ in stored if now[id_] != stored[id_]]
    connection.cursor().executemany(SQL["update"], changed)
    return {pupil: final.get(id_, id_) for pupil, id_ in ids.items()}


@dataclass
class _Known:
    student: Student
    class_ids: set[int] = field(default_factory=set)
    aliases: list[Student] = field(default_factory=list)

    def may_be(self, shared: str, student: Student, class_id: int | None) -> bool:
        is_classmate = class_id is None or not self.class_ids or class_id in self.class_ids
        return (is_classmate or shared != "name_key") and any(
            getattr(own, shared) == getattr(student, shared) and _may_be(shared, student, own)
            for own in (self.student, *self.aliases)
        )


class _Roll:
    def __init__(self) -> None:
        self.known: dict[int, _Known] = {}
        self._index: dict[tuple[str, str | None], set[int]] = defaultdict(set)

    def add(self, id_: int, known: _Known) -> None:
        self.known[id_] = known
        for student in (known.student, *known.aliases):
            for name in IDENTIFIERS:
                if value := getattr(student, name):
                    self._index[name, value].add(id_)

    def enter(self, id_: int, student: Student, class_id: int | None) -> int:
        known = self.known.get(id_) or _Known(student)
        known.student = Student(*(old or new for old, new in _side_by_side(known.student, student)))
        known.class_ids |= {class_id} if class_id else set()
        self.add(id_, known)
        return id_

    def find(self, student: Student, class_id: int | None) -> int | None:
        for name in IDENTIFIERS:
            ids = self._index.get((name, getattr(student, name)), ())
            fitting = [id_ for id_ in ids if self.known[id_].may_be(name, student, class_id)]
            if len(fitting) > 1:
                # Among namesakes, only a record that says exactly as much as this one is safe.
                fitting = [id_ for id_ in fitting if self._says_as_much(self.known[id_], student, class_id)]
            if fitting:
                return min(fitting)
        return None

    @staticmethod
    def _says_as_much(known: _Known, student: Student, class_id: int | None) -> bool:
        is_same_class = class_id in known.class_ids if class_id else not known.class_ids
        return is_same_class and astuple(known.student)[1:] == astuple(student)[1:]


def _side_by_side(one: Student, other: Student) -> Iterator[tuple[str | None, str | None]]:
    return zip(vars(one).values(), vars(other).values(), strict=True)


def _may_be(shared: str, one: Student, other: Student) -> bool:
    def agree(name: str) -> bool:
        return None in (pair := (getattr(one, name), getattr(other, name))) or pair[0] == pair[1]

    if shared == "enrolment":
        # Two schools may use the same numbers.
        first_names = {fold(each.name.split()[0]) for each in (one, other) if each.name}
        return len(first_names) < 2 and (
            agree("email") or bool(one.name and other.name and agree("name_key"))
        )
    return shared == "email" or (agree("email") and agree("enrolment"))
