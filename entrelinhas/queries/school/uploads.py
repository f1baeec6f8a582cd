"""Uploads, and where their essays were put."""

from datetime import date, datetime
from typing import NamedTuple, TypedDict

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class UploadRow(NamedTuple):
    """The file, the class and the theme are those of its first essay."""

    upload_id: int
    created_at: datetime
    origin: str
    essays: int
    source_file: str
    class_name: str | None
    prompt_title: str | None
    problems: list[str]


class Candidate(TypedDict):
    student_id: int
    student: str


class PlacedEssay(NamedTuple):
    """Whose an essay is, and where it belongs."""

    essay_id: int
    student_id: int | None
    student: str | None
    class_id: int | None
    class_name: str | None
    assignment_id: int | None
    prompt_title: str | None
    day: date
    doubt: str | None
    written_name: str | None
    candidates: list[Candidate] | None
    source_file: str
    opening: str
    upload_id: int | None
    is_second: bool
    """Its student has an earlier essay in this assignment."""
    follows_a_grade: bool
    """A person has graded the text that it replaces or rewrites, and nobody has graded it."""


def upload_rows(
    connection: Connection, upload_id: int | None = None, limit: int | None = None, offset: int = 0
) -> list[UploadRow]:
    """The latest first."""
    return records(connection, UploadRow, SQL["uploads"], upload_id=upload_id, limit=limit, offset=offset)


def placed_essays(
    connection: Connection,
    ids: list[int] | None = None,
    upload_id: int | None = None,
    only_doubts: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> list[PlacedEssay]:
    chosen = {"ids": ids, "upload_id": upload_id, "only_doubts": only_doubts}
    return records(connection, PlacedEssay, SQL["placed_essays"], limit=limit, offset=offset, **chosen)


def count_doubts(connection: Connection) -> int:
    return int(scalar(connection, SQL["count_doubts"]))
