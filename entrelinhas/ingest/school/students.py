"""A student as a file gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.values import NO_VALUE, as_key
from entrelinhas.translation import Message

EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[^\W_]+)+")
NOBODY = (*NO_VALUE, "anonimo", "anonima", "anonymous", "semnome", "naoinformado")


@dataclass(frozen=True)
class Student:
    name: str | None
    email: str | None
    enrolment: str | None
    name_key: str | None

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
    return Student(
        name,
        email and email.lower(),
        enrolment and enrolment_key(enrolment),
        name and fold(name),
    )


def enrolment_key(number: str) -> str:
    """Spreadsheets drop leading zeros."""
    return number.lstrip("0").upper() or "0"
