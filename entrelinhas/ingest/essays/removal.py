"""Erases essays, and recognises them when their files are read again."""

from collections.abc import Iterable
from itertools import accumulate

from entrelinhas.ingest.cleaning import digest, fold
from entrelinhas.ingest.essays.documents import is_document
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.removed import find_marks, has_marks, remember
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
EVERYWHERE = ""
BLANK = digest(None, "")


def erase_essays(connection: Connection, essay_ids: list[int], scope: str) -> int:
    """Erases these versions, and returns how many were current. `scope` is what the user removes."""
    rows = connection.execute(SQL["erase_essays"], {"ids": essay_ids}).fetchall()
    marks: list[str] = []
    # An upload is removed to be made again properly, unless a source would make it again by itself.
    for row in (each for each in rows if scope != "upload" or each.origin == "source"):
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
    forget_messages(
        connection, [row.student_id for row in rows if row.student_id], {row.path for row in rows}
    )
    return sum(row.is_current for row in rows)


def all_versions(connection: Connection, essay_ids: list[int]) -> list[int]:
    return [essay_id for (essay_id,) in connection.execute(SQL["versions"], {"ids": essay_ids})]


def forget_messages(connection: Connection, student_ids: list[int], paths: Iterable[str] = ()) -> None:
    """Those of past runs and uploads that name a student or a file that has no essay left."""
    connection.execute(SQL["forget_files"], {"paths": list(paths), "students": student_ids})


def flag_removed(
    connection: Connection, collection: str, path: str, essays: list[SourceEssay], force: bool
) -> None:
    if has_marks(connection):
        marks = [{*_marks_of(each, collection, path), *_marks_of(each, EVERYWHERE, path)} for each in essays]
        wanted = [own for each, own in zip(essays, marks, strict=True) if each.choice.action == "restore"]
        find_marks(connection, set().union(*wanted), force=True)
        removed = find_marks(connection, set().union(*marks), force)
        for essay, own in zip(essays, marks, strict=True):
            essay.was_removed = not removed.isdisjoint(own)


def _marks_of(essay: SourceEssay, collection: str, path: str) -> list[str]:
    student = essay.student
    names = [*filter(None, (student.email, student.enrolment, student.name_key))] if student else []
    # They may have been removed under their given names, before the file had a column of surnames.
    shorter = [*accumulate(map(fold, (essay.written_name or "").split()[:-1]))]
    return [
        _text_mark(collection, path, essay.key, essay.sha256),
        *_author_marks(collection, names + shorter, essay.sha256),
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
