"""Erases essays, and recognises them when their files are read again."""

from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.essays.documents import is_document
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.marks import find_marks, has_marks, remember
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
EVERYWHERE = ""
BLANK = digest(None, "")


def erase_essays(connection: Connection, essay_ids: list[int], scope: str) -> int:
    """Erases every version. `scope` is essay, student or collection. Returns how many essays there were."""
    rows = connection.execute(SQL["erase_essays"], {"ids": essay_ids}).fetchall()
    marks: list[str] = []
    for row in rows:
        collection = EVERYWHERE if scope == "student" else row.collection
        names = row.identifiers or [""]
        marks.append(_text_mark(collection, row.path, row.source_key, row.sha256))
        marks += _author_marks(collection, row.identifiers, row.sha256)
        # After a whole collection has gone, its files may well be filled with other essays.
        if scope != "collection":
            marks += [
                _place_mark(collection, row.path, row.source_key, row.prompt_id, name) for name in names
            ]
    remember(connection, marks)
    students = [row.student_id for row in rows if row.student_id]
    connection.execute(SQL["forget_files"], {"paths": list({row.path for row in rows}), "students": students})
    forget_unused_students(connection, students)
    return sum(row.is_current for row in rows)


def flag_removed(
    connection: Connection, collection: str, path: str, essays: list[SourceEssay], force: bool
) -> None:
    if has_marks(connection):
        marks = [{*_marks_of(each, collection, path), *_marks_of(each, EVERYWHERE, path)} for each in essays]
        removed = find_marks(connection, set().union(*marks), force)
        for essay, own in zip(essays, marks, strict=True):
            essay.was_removed = not removed.isdisjoint(own)


def forget_unused_students(connection: Connection, student_ids: list[int]) -> None:
    connection.execute(SQL["forget_students"], {"ids": student_ids})


def _marks_of(essay: SourceEssay, collection: str, path: str) -> list[str]:
    student = essay.student
    names = [*filter(None, (student.email, student.enrolment, student.name_key))] if student else []
    return [
        _text_mark(collection, path, essay.key, essay.sha256),
        *_author_marks(collection, names, essay.sha256),
        *(_place_mark(collection, path, essay.key, essay.prompt_id, name) for name in ("", *names)),
    ]


def _author_marks(collection: str, identifiers: list[str], sha256: str) -> list[str]:
    """Hold when the rows are numbered anew."""
    return [digest("author", collection, name, sha256) for name in identifiers if sha256 != BLANK]


def _text_mark(collection: str, path: str, key: str, sha256: str) -> str:
    """Holds when the file is moved or copied. A document's key is its name, which may change too."""
    if sha256 == BLANK:
        return digest("blank", collection, path, key)
    return digest("text", collection, "" if is_document(path) else key, sha256)


def _place_mark(collection: str, path: str, key: str, prompt_id: int | None, identifier: str) -> str:
    """Holds when the text is edited, but not when another student takes the row."""
    return digest("place", collection, path, key, str(prompt_id), identifier)
