"""Writes essays: new ones, new versions, and changes to those that are stored."""

from collections.abc import Sequence

from psycopg.types.json import Jsonb

from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.essays.stored_essay import StoredEssay
from entrelinhas.ingest.school.upload import Upload
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
COLUMNS = """
    essay_id int4, essay_file_id int4, upload_id int4, turn int4, previous_id int4, source_key text,
    title text, text text, sha256 text, file_sha256 text, metadata jsonb, corrected text[],
    student_id int4, class_id int4, class_name text, prompt_id int4, assignment_id int4, written_on date
"""
DETAILS = {
    "student": ("student_id",),
    "class": ("class_id", "class_name"),
    "theme": ("prompt_id", "assignment_id"),
    "date": ("written_on",),
}
DETAIL_COLUMNS = [column for columns in DETAILS.values() for column in columns]


def inherit(essay: SourceEssay, row: StoredEssay) -> None:
    """The stored essay keeps what a teacher has corrected, and what its file no longer gives."""
    chosen = essay.corrected
    for name, columns in DETAILS.items():
        own = getattr(essay, columns[0])
        if name not in chosen and (name in row.corrected or own in (None, getattr(row, columns[0]))):
            for column in columns:
                setattr(essay, column, getattr(row, column))
    if "student" in row.corrected or (
        essay.doubt and essay.doubt.reason in ("unnamed", "unclear") and row.student_id
    ):
        essay.doubt = None
    essay.corrected, essay.metadata = sorted({*chosen, *row.corrected}), row.metadata | essay.metadata


def refresh(connection: Connection, essay: SourceEssay, row: StoredEssay) -> bool:
    """Returns whether anything has changed."""
    details = {name: getattr(essay, name) for name in (*DETAIL_COLUMNS, "metadata", "corrected")}
    if is_changed := any(getattr(row, name) != value for name, value in details.items()):
        connection.execute(
            SQL["refresh"], details | {"essay_id": row.essay_id, "metadata": Jsonb(essay.metadata)}
        )
    return is_changed


def insert(connection: Connection, upload: Upload, file_id: int, essays: Sequence[SourceEssay]) -> None:
    upload.upload_id = upload.upload_id or scalar(connection, SQL["add_upload"], origin=upload.origin)
    for essay, essay_id in zip(essays, reserve_ids(connection, "essay", len(essays)), strict=True):
        essay.essay_id = essay_id
    rows = (
        (each.essay_id, file_id, upload.upload_id, turn, each.previous_id, each.key, each.title,
         *_text_of(each), each.metadata, each.corrected, *(getattr(each, name) for name in DETAIL_COLUMNS))
        for turn, each in enumerate(essays, upload.turn)
    )  # fmt: skip
    copy_rows(connection, "essay", COLUMNS, rows)
    supersede(connection, [each.previous_id for each in essays if each.previous_id])


def _text_of(essay: SourceEssay) -> tuple[str, str, str | None]:
    if essay.corrected_text is None:
        return essay.text, essay.sha256, None
    return essay.corrected_text, digest(essay.title, essay.corrected_text), essay.sha256


def supersede(connection: Connection, old_ids: list[int]) -> None:
    """Each of these essays already has the version that takes its place."""
    if old_ids:
        for step in ("supersede", "carry_grading"):
            connection.execute(SQL[step], {"ids": old_ids})


def store_doubts(connection: Connection, essays: Sequence[SourceEssay]) -> None:
    """In place of those that these essays had."""
    settled = [
        each.essay_id for each in essays if each.doubt or each.student_id or "student" in each.corrected
    ]
    connection.execute(SQL["drop_doubts"], {"ids": settled})
    doubts = [(each.essay_id, *each.doubt[:2], [*each.doubt.candidate_ids]) for each in essays if each.doubt]
    connection.cursor().executemany(SQL["add_doubt"], doubts)
