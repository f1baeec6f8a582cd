"""Sets one file's essays against what the collection holds. An essay is known by its file and its key."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from entrelinhas.ingest.essays import removal, versions
from entrelinhas.ingest.essays.account import Account
from entrelinhas.ingest.essays.earlier_files import find_corrected, find_original
from entrelinhas.ingest.essays.grades import store_grades
from entrelinhas.ingest.essays.matching import Matcher
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.essays.stored_essay import StoredEssay
from entrelinhas.ingest.file import File
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.school import placement
from entrelinhas.ingest.school.placement import Place
from entrelinhas.ingest.school.resolving import Resolver
from entrelinhas.ingest.school.upload import Upload
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
BATCH = 2000

Groups = dict[str, list[StoredEssay]]


class FileLoad:
    def __init__(self, connection: Connection, upload: Upload, file: File) -> None:
        self._connection, self._upload, self._file = connection, upload, file
        self._account, self._matcher = Account(upload, file), Matcher()
        self._touched: set[Place] = set()
        self._is_whole = True
        """Whether the batch is all of the file, so that a stored row that it lacks has left the file."""
        placement.lock(connection)
        self._known = {"collection": upload.collection, "path": file.origin}
        self._file_id: int | None = scalar(connection, SQL["file"], **self._known)

    def store(self, essays: Iterator[SourceEssay]) -> Outcome:
        lacks_ids = had_essays = False
        while batch := list(islice(essays, BATCH)):
            self._is_whole &= len(batch) < BATCH
            self._resolve(batch)
            lacks_ids |= any(essay.student and not essay.has_id for essay in batch)
            had_essays |= self._store_batch([essay for essay in batch if not essay.is_repeat])
            self._add_grades(batch)
            self._account.add(batch)
        if lacks_ids and had_essays and self._matcher.first_new_id < math.inf:
            self._link_rewritten()
        placement.tidy(self._connection, self._touched)
        return self._account.close()

    def _resolve(self, batch: list[SourceEssay]) -> None:
        upload, resolver = self._upload, Resolver(self._connection, self._upload, batch)
        for essay in batch if upload.choices else ():
            essay.choose(upload.choices)
        resolver.place()
        removal.flag_removed(self._connection, upload.collection, self._file.origin, batch, upload.force)
        resolver.name_authors()
        self._touched.update(map(_place, batch))

    def _store_batch(self, batch: list[SourceEssay]) -> bool:
        """Returns whether the file had essays from an earlier load."""
        hashes = [essay.sha256 for essay in batch]
        twins = self._grouped("twins", "sha256", hashes=hashes)
        if self._file_id is None:
            self._follow_move(batch, twins)
        had_essays = self._file_id is not None and self._matcher.first_new_id == math.inf
        stored = self._grouped("with_keys", "source_key", keys=[essay.key for essay in batch])
        unmatched = self._match(batch, stored, twins)
        new = [essay for essay in unmatched if essay.state is None]
        self._find_earlier_versions(
            [essay for essay in new if not essay.previous_id and essay.choice.action != "add"], stored
        )
        if new:
            self._file_id = file_id = self._file_id or scalar(
                self._connection, SQL["add_file"], **self._known
            )
            versions.insert(self._connection, self._upload, file_id, new)
            self._matcher.first_new_id = min(self._matcher.first_new_id, new[0].essay_id or 0)
            self._upload.turn += len(new)
        for essay in new:
            essay.state = "version" if essay.previous_id else "new"
        written = [essay for essay in batch if essay.state in ("new", "version", "updated")]
        placement.enrol(self._connection, [essay.essay_id or 0 for essay in written])
        versions.store_doubts(
            self._connection, [*written, *(each for each in batch if each.state == "unchanged")]
        )
        return had_essays

    def _match(self, batch: list[SourceEssay], stored: Groups, twins: Groups) -> list[SourceEssay]:
        """Brings the essays that are stored up to date, and returns the others."""
        match = self._matcher.match
        left = [
            each for each in batch if not self._keep(each, match(each, stored[each.key], twins[each.sha256]))
        ]
        if left and self._file_id:
            # Only now, so that an essay that kept its key has first claim on its row.
            own = self._grouped("own_twins", "sha256", hashes=[essay.sha256 for essay in left])
            left = [essay for essay in left if not self._keep(essay, self._rekey(essay, own))]
        for essay in left:
            # On a page, each copy of a file is stored under a path of its own.
            copies = twins[essay.sha256] if self._upload.origin == "page" else []
            if essay.choice.action == "skip" or essay.was_removed:
                essay.state = "removed" if essay.was_removed else "skipped"
            elif row := match(essay, stored[essay.key], copies, any_theme=True):
                self._under_another_theme(essay, row)
        return left

    def _keep(self, essay: SourceEssay, row: StoredEssay | None) -> bool:
        if row and essay.choice.action == "skip":
            essay.state, essay.essay_id = "skipped", row.essay_id
        elif row:
            versions.inherit(essay, row)
            is_changed = row.is_current and versions.refresh(self._connection, essay, row)
            essay.state, essay.essay_id = "updated" if is_changed else "unchanged", row.essay_id
            self._touched.add(_place(row))
        return bool(row)

    def _rekey(self, essay: SourceEssay, own: Groups) -> StoredEssay | None:
        any_author = self._is_whole and not essay.has_id
        if row := self._matcher.match_renumbered(essay, own[essay.sha256], any_author):
            self._connection.execute(SQL["rekey"], {"essay_id": row.essay_id, "key": essay.key})
        return row

    def _under_another_theme(self, essay: SourceEssay, row: StoredEssay) -> None:
        # Nobody watches a source, whose folder may get next week's theme with last week's files still in it.
        moves = self._upload.moves and not (self._upload.origin == "source" and essay.has_default_prompt)
        if essay.choice.action == "move":
            self._succeed(essay, row._replace(corrected=[*{*row.corrected} - {"theme"}]))
        elif moves and "theme" not in row.corrected:
            self._succeed(essay, row)
            self._account.moved += 1
        else:
            essay.state, essay.essay_id = "other_theme", row.essay_id

    def _find_earlier_versions(self, new: list[SourceEssay], stored: Groups) -> None:
        left = self._rows("in_this_file") if new and self._file_id and self._is_whole else []
        for essay in new:
            row = self._matcher.earlier_version(essay, stored[essay.key])
            row = row or self._matcher.match_rewritten(essay, left)
            if not row and essay.choice.action == "replace":
                row = next(iter(self._rows("by_same_student", **_place(essay)._asdict())), None)
            if row:
                self._succeed(essay, row)

    def _succeed(self, essay: SourceEssay, row: StoredEssay) -> None:
        versions.inherit(essay, row)
        essay.previous_id = row.essay_id
        if row.sha256 == essay.sha256 and row.text != essay.text:
            essay.corrected_text = row.text
        self._touched.add(_place(row))

    def _link_rewritten(self) -> None:
        """In a table without ids, a student's new text takes the place of the one that has left the file."""
        known = {
            "file_id": self._file_id,
            "ids": self._account.ids,
            "first_new_id": self._matcher.first_new_id,
        }
        known["apart"] = self._account.apart
        linked = dict(self._connection.execute(SQL["link_rewritten"], known).fetchall())
        versions.supersede(self._connection, [*linked])
        self._account.count_as_versions(linked.values())

    def _add_grades(self, batch: list[SourceEssay]) -> None:
        repeats = [essay for essay in batch if essay.is_repeat]
        stored = (
            self._grouped("with_keys", "source_key", keys=[each.key for each in repeats]) if repeats else {}
        )
        grades = [(each.essay_id, each.grade) for each in batch if each.is_stored]
        grades += [
            (row.essay_id, each.grade)
            for each in repeats
            for row in stored[each.key]
            if row.sha256 == each.sha256
        ]
        given = [(essay_id, grade) for essay_id, grade in grades if essay_id and grade]
        self._account.regraded |= store_grades(self._connection, self._file_id, given)

    def _follow_move(self, batch: list[SourceEssay], twins: Groups) -> None:
        file_id, self._matcher.is_copy = find_original(self._file, batch, twins)
        self._file_id = file_id or find_corrected(
            self._connection, self._upload.collection, self._file, batch
        )
        if self._file_id:
            key = batch[0].key if batch[0].path else None
            self._connection.execute(
                SQL["move"], {"id": self._file_id, "path": self._file.origin, "key": key}
            )
            for rows in twins.values():
                rows[:] = [row for row in rows if row.essay_file_id != self._file_id]

    def _rows(self, condition: str, **parameters: object) -> list[StoredEssay]:
        known = {"file_id": self._file_id, **self._known, **parameters}
        return records(self._connection, StoredEssay, SQL["essays"].format(condition=SQL[condition]), **known)

    def _grouped(self, condition: str, column: str, **parameters: object) -> Groups:
        groups = defaultdict(list)
        for row in self._rows(condition, **parameters):
            groups[getattr(row, column)].append(row)
        return groups


def _place(essay: SourceEssay | StoredEssay) -> Place:
    return Place(essay.student_id, essay.class_id, essay.assignment_id)
