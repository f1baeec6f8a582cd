"""Tells whether a file that is new to the collection is an earlier one under another path."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import NamedTuple

from entrelinhas.ingest.essays.documents import is_document
from entrelinhas.ingest.essays.matching import is_twin, may_be_renamed, resembles
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.essays.stored_essay import StoredEssay
from entrelinhas.ingest.file import SENT, File
from entrelinhas.ingest.finding import is_gone
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
# The name under which a pasted or submitted essay is stored.
ONE_ESSAY = "essay.jsonl"


class Original(NamedTuple):
    file_id: int | None
    """Of the file whose essays this one takes over."""
    is_copy: bool


def find_original(file: File, batch: list[SourceEssay], twins: dict[str, list[StoredEssay]]) -> Original:
    """A new path takes over the essays of a file that is gone, if most of this batch came from it."""
    shared: Counter[tuple[int, str]] = Counter()
    for essay in filter(lambda essay: essay.text, batch):
        for row in twins[essay.sha256]:
            are_documents = is_document(file.origin) and is_document(row.path)
            shared[row.essay_file_id, row.path] += (may_be_renamed if are_documents else is_twin)(essay, row)
    originals = [each for each, essays in shared.items() if essays * 2 >= len(batch)]
    return Original(next((file_id for file_id, path in originals if is_gone(path)), None), bool(originals))


def find_corrected(
    connection: Connection, collection: str, file: File, batch: list[SourceEssay]
) -> int | None:
    """The table, sent earlier, that this one corrects: half the essays of the shorter are in both."""
    if not _is_sent_table(file.origin):
        return None
    by_hash = {essay.sha256 for essay in batch if essay.text}
    by_author = {essay.student_id or essay.key: essay for essay in batch}
    wanted = {
        "hashes": [*by_hash],
        "students": [essay.student_id for essay in batch],
        "collection": collection,
    }
    rows = connection.execute(SQL["sent_before"], wanted | {"sent": SENT, "name": file.parts[-1]}).fetchall()
    shared: Counter[int] = Counter()
    for row in filter(lambda row: _is_sent_table(row.path), rows):
        essay = by_author.get(row.student_id or row.source_key)
        is_retouched = essay and essay.prompt_id == row.prompt_id and resembles(essay.text, row.text)
        shared[row.essay_file_id] += bool(row.sha256 in by_hash or is_retouched)
    sizes = {row.essay_file_id: min(row.essays, len(batch)) for row in rows}
    # A table of another name in which every text has changed holds rewrites.
    akin = {
        row.essay_file_id for row in rows if row.sha256 in by_hash or _name(row.path) == _name(file.origin)
    }
    return next(
        (id_ for id_, essays in shared.most_common() if id_ in akin and essays * 2 >= sizes[id_]), None
    )


def _name(path: str) -> str:
    """Without the number that a browser gives to a second download."""
    return re.sub(r" ?\(\d+\)$", "", PurePosixPath(path).stem)


def _is_sent_table(origin: str) -> bool:
    return origin.startswith(SENT) and not is_document(origin) and not origin.endswith(f"/{ONE_ESSAY}")
