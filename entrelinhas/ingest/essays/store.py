"""Sets one file's essays against what the collection holds. An essay is known by its file and its key."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import count, islice
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.ingest.essays import removal
from entrelinhas.ingest.essays.documents import DOCUMENT_SUFFIXES, is_document
from entrelinhas.ingest.essays.grades import store_grades
from entrelinhas.ingest.essays.matching import Matcher, is_twin, may_be_renamed
from entrelinhas.ingest.essays.prompts import store_prompt
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.file import File
from entrelinhas.ingest.finding import is_gone
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.school import classes, placement
from entrelinhas.ingest.school.students import identify
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
BATCH = 2000
MOST_WAITING_MESSAGES = 10
COLUMNS = """
    essay_id int4, essay_file_id int4, previous_id int4, turn int4, source_key text, prompt_id int4,
    title text, text text, sha256 text, student_id int4, class_name text, written_on date, metadata jsonb,
    class_id int4, assignment_id int4, upload_id int4
"""
DETAILS = ("prompt_id", "student_id", "class_name", "written_on", "class_id", "assignment_id")


class FileLoad:
    def __init__(
        self,
        connection: Connection,
        collection: str,
        file: File,
        turn: int,
        force: bool,
        upload_id: int | None,
    ) -> None:
        self.upload_id = upload_id
        placement.lock(connection)
        self._connection, self._collection, self._file = connection, collection, file
        self._turn, self._force, self._waiting = turn, force, 0
        self._outcome, self._matcher = Outcome(), Matcher()
        self._unchanged: set[int] = set()
        self._prompt_id = cache(partial(store_prompt, connection))
        connection.execute(SQL["lock"], {"collection": collection})
        self._file_id: int | None = scalar(connection, SQL["file"], collection=collection, path=file.origin)

    def store(self, essays: Iterator[SourceEssay]) -> Outcome:
        was_known, lacks_ids = self._file_id is not None, False
        while batch := list(islice(essays, BATCH)):
            lacks_ids |= any(essay.student and not essay.has_id for essay in batch)
            self._resolve(batch)
            grades = self._store_batch([essay for essay in batch if not essay.is_repeat])
            self._add_grades(grades + self._find_repeats([essay for essay in batch if essay.is_repeat]))
        if lacks_ids and self._outcome.added and was_known:
            self._link_rewritten()
        if (more := self._waiting - MOST_WAITING_MESSAGES) > 0:
            self._outcome.problems.append(
                Message("{file}: {more} more essays wait for their prompts.", file=self._file, more=more)
            )
        self._outcome.unchanged = len(self._unchanged)
        return self._outcome

    def _resolve(self, batch: list[SourceEssay]) -> None:
        """Gives each essay its prompt's id and its student's. A removed student is not written down again."""
        for essay in batch:
            essay.prompt_id = self._prompt_id(essay.prompt) if essay.prompt else None
        removal.flag_removed(self._connection, self._collection, self._file.origin, batch, self._force)
        kept = [each for each in batch if not each.was_removed]
        for essay in kept:
            if essay.class_name:
                wanted = (
                    self._connection,
                    essay.class_name,
                    None,
                    essay.written_on and essay.written_on.year,
                )
                essay.class_id, essay.class_name, *_ = classes.find(*wanted) or classes.add(*wanted)
            if essay.prompt_id:
                essay.assignment_id = placement.assignment_for(
                    self._connection, essay.prompt_id, essay.class_id, essay.written_on
                )
        known = identify(self._connection, [(each.student, each.class_id) for each in kept if each.student])
        for essay in batch:
            essay.student_id = known.get((essay.student, essay.class_id)) if essay.student else None

    def _store_batch(self, batch: list[SourceEssay]) -> list[tuple[int, SourceEssay]]:
        hashes = [essay.sha256 for essay in batch]
        twins = self._grouped(SQL["twins"], "sha256", hashes=hashes, in_this_file=False)
        if self._file_id is None:
            self._follow_move(batch, twins)
        stored = self._grouped(SQL["stored"], "source_key", keys=[essay.key for essay in batch])
        matches = [self._matcher.match(essay, stored[essay.key], twins[essay.sha256]) for essay in batch]
        if self._file_id and None in matches:
            # Only now, so that an essay that kept its key has first claim on its row.
            own = self._grouped(SQL["twins"], "sha256", hashes=hashes, in_this_file=True)
            matches = [row or self._rekey(essay, own) for essay, row in zip(batch, matches, strict=True)]
        unmatched = [essay for essay, match in zip(batch, matches, strict=True) if match is None]
        new = [essay for essay in unmatched if not essay.was_removed]
        self._outcome.removed += len(unmatched) - len(new)
        found = [(self._refresh(essay, row), essay) for essay, row in zip(batch, matches, strict=True) if row]
        found += self._insert(new, stored)
        self._outcome.ids += [essay_id for essay_id, _ in found]
        placement.enrol(self._connection, [essay_id for essay_id, _ in found])
        waiting = [essay.why_it_waits for _, essay in found if essay.prompt_id is None]
        self._outcome.problems += waiting[: max(MOST_WAITING_MESSAGES - self._waiting, 0)]
        self._waiting += len(waiting)
        return found

    def _rekey(self, essay: SourceEssay, own: dict[str, list[Any]]) -> Any:
        if row := self._matcher.match_renumbered(essay, own[essay.sha256]):
            self._connection.execute(SQL["rekey"], {"essay_id": row.essay_id, "key": essay.key})
        return row

    def _refresh(self, essay: SourceEssay, row: Any) -> int:
        """A column that the file no longer has keeps its value."""
        details = {name: getattr(essay, name) or getattr(row, name) for name in DETAILS}
        essay.prompt_id, metadata = details["prompt_id"], row.metadata | essay.metadata
        if metadata == row.metadata and all(getattr(row, name) == details[name] for name in DETAILS):
            self._unchanged.add(row.essay_id)
        else:
            changes = {"essay_id": row.essay_id, "metadata": Jsonb(metadata), **details}
            self._connection.execute(SQL["refresh"], changes)
            if row.student_id not in (None, essay.student_id):
                removal.forget_unused_students(self._connection, [row.student_id])
            self._outcome.updated += 1
        return int(row.essay_id)

    def _insert(self, new: list[SourceEssay], stored: dict[str, list[Any]]) -> list[tuple[int, SourceEssay]]:
        if not new:
            return []
        self._file_id = self._file_id or scalar(
            self._connection, SQL["add_file"], collection=self._collection, path=self._file.origin
        )
        self.upload_id = self.upload_id or scalar(self._connection, SQL["add_upload"])
        ids = reserve_ids(self._connection, "essay", len(new))
        self._matcher.first_new_id = min(self._matcher.first_new_id, ids[0])
        earlier = [self._matcher.earlier_version(essay, stored[essay.key]) for essay in new]
        rows = (
            (essay_id, self._file_id, previous, turn, essay.key, essay.prompt_id, essay.title, essay.text,
             essay.sha256, essay.student_id, essay.class_name, essay.written_on, essay.metadata,
             essay.class_id, essay.assignment_id, self.upload_id)
            for essay_id, previous, essay, turn in zip(ids, earlier, new, count(self._turn), strict=False)
        )  # fmt: skip
        copy_rows(self._connection, "essay", COLUMNS, rows)
        self._turn += len(new)
        self._outcome.added += len(new)
        self._supersede([*filter(None, earlier)])
        return list(zip(ids, new, strict=True))

    def _supersede(self, essay_ids: list[int]) -> None:
        if essay_ids:
            self._connection.execute(SQL["supersede"], {"ids": essay_ids})
            self._outcome.added -= len(essay_ids)
            self._outcome.updated += len(essay_ids)

    def _link_rewritten(self) -> None:
        """In a table without ids, a student's new text takes the place of the one that has left the file."""
        known = {
            "file_id": self._file_id,
            "ids": self._outcome.ids,
            "first_new_id": self._matcher.first_new_id,
        }
        self._supersede([id_ for (id_,) in self._connection.execute(SQL["link_rewritten"], known)])

    def _find_repeats(self, repeats: list[SourceEssay]) -> list[tuple[int, SourceEssay]]:
        stored = (
            self._grouped(SQL["stored"], "source_key", keys=[each.key for each in repeats]) if repeats else {}
        )
        return [
            (row.essay_id, each) for each in repeats for row in stored[each.key] if row.sha256 == each.sha256
        ]

    def _add_grades(self, essays: list[tuple[int, SourceEssay]]) -> None:
        grades = [(essay_id, each.grade) for essay_id, each in essays if each.grade]
        regraded = self._unchanged & store_grades(self._connection, self._file_id, grades)
        self._unchanged -= regraded
        self._outcome.updated += len(regraded)

    def _follow_move(self, batch: list[SourceEssay], twins: dict[str, list[Any]]) -> None:
        """A new path takes over the essays of a file that is gone, if most of this batch came from it."""
        is_alone = self._file.suffix in DOCUMENT_SUFFIXES
        shared: Counter[tuple[int, str]] = Counter()
        for essay in filter(lambda essay: essay.text, batch):
            for row in twins[essay.sha256]:
                are_documents = is_alone and is_document(row.path)
                shared[row.essay_file_id, row.path] += (
                    may_be_renamed(essay, row) if are_documents else is_twin(essay, row)
                )
        for (file_id, path), essays in shared.items():
            if essays * 2 >= len(batch):
                self._matcher.is_copy = True
                if is_gone(path):
                    key = batch[0].key if is_alone else None
                    self._connection.execute(
                        SQL["move"], {"id": file_id, "path": self._file.origin, "key": key}
                    )
                    self._file_id = file_id
                    return

    def _grouped(self, query: str, column: str, **parameters: object) -> dict[str, list[Any]]:
        groups = defaultdict(list)
        known = {"file_id": self._file_id, "collection": self._collection}
        for row in self._connection.execute(query, known | parameters):
            groups[getattr(row, column)].append(row)
        return groups
