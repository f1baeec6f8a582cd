"""Loads essay files. An essay is known by its collection, its file and its key."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.essay_files import DOCUMENT_SUFFIXES, ESSAY_SUFFIXES, SourceEssay, read_essays
from entrelinhas.ingest.files import PathLike, find_files
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.prompts import Prompt, is_prompts_file, read_prompts, typed_prompt
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
BATCH = 2000
COLUMNS = """
    essay_id int4, essay_file_id int4, source_key text, prompt_id int4, title text, text text, sha256 text,
    metadata jsonb, previous_id int4, turn int4
"""


def ingest_essays(
    connection: Connection,
    paths: Iterable[PathLike],
    prompts: PathLike | None,
    prompt: str | None,
    collection: str,
) -> Outcome:
    if prompts and prompt is not None:
        raise UsageError("Give --prompts or --prompt, not both.")
    if prompt is not None and not prompt.strip():
        raise UsageError('The prompt is empty. Give the theme, as in --prompt "O lixo no Brasil".')
    outcome = Outcome()
    prompts_path = Path(prompts).expanduser().resolve() if prompts else None
    given = (
        {"": typed_prompt(prompt)}
        if prompt
        else prompts_path and read_prompts(prompts_path, outcome.problems)
    )
    beside: dict[Path, Mapping[str, Prompt | None]] = {}
    for path in find_files(paths, ESSAY_SUFFIXES, outcome.problems):
        if path == prompts_path or is_prompts_file(path):
            continue
        try:
            if not given and path.parent not in beside:
                beside[path.parent] = _prompts_in(path.parent, outcome.problems)
            with connection.transaction():
                essays = read_essays(path, given or beside[path.parent], outcome.problems)
                _FileLoad(connection, collection, path, outcome).store(essays)
        except InputError as error:
            outcome.problems.append(str(error))
    if not outcome.ids and not outcome.problems:
        outcome.problems.append("No essay was found in what was given.")
    return outcome


def _prompts_in(folder: Path, problems: list[str]) -> Mapping[str, Prompt | None]:
    found = [path for path in folder.iterdir() if is_prompts_file(path)]
    return read_prompts(found[0], problems) if len(found) == 1 else {}


class _FileLoad:
    """One file's essays, set against what the collection already holds."""

    def __init__(self, connection: Connection, collection: str, path: Path, outcome: Outcome) -> None:
        self._connection, self._collection, self._path, self._outcome = connection, collection, path, outcome
        self._prompt_ids: dict[Prompt | None, int | None] = {None: None}
        self._taken: set[int] = set()
        self._is_copy = False
        connection.execute(SQL["lock"], {"collection": collection})
        self._file_id: int | None = scalar(connection, SQL["file"], collection=collection, path=str(path))

    def store(self, essays: Iterator[SourceEssay]) -> None:
        while batch := list(islice(essays, BATCH)):
            twins = self._grouped(SQL["twins"], "sha256", hashes=[essay.sha256 for essay in batch])
            if self._file_id is None:
                self._follow_move(batch, twins)
            stored = self._grouped(SQL["stored"], "source_key", keys=[essay.key for essay in batch])
            self._store_batch(batch, stored, twins)

    def _store_batch(
        self, batch: list[SourceEssay], stored: dict[str, list[Any]], twins: dict[str, list[Any]]
    ) -> None:
        matches = [self._match(essay, stored[essay.key], twins[essay.sha256]) for essay in batch]
        new, grades = [], []
        fresh_ids = iter(reserve_ids(self._connection, "essay", matches.count(None)))
        for essay, match in zip(batch, matches, strict=True):
            if match is None:
                essay_id, previous = next(fresh_ids), self._earlier_version(essay, stored[essay.key])
                new.append((essay_id, essay, previous))
                self._taken.add(essay_id)
                self._outcome.updated += previous is not None
                self._outcome.added += previous is None
            else:
                essay_id = match.essay_id
                self._refresh(essay, match)
            self._outcome.ids.append(essay_id)
            if essay.grade:
                grades.append([essay_id, essay.grade.grader, *essay.grade.competences, essay.grade.total])
        self._insert(new)
        self._connection.execute(SQL["add_grades"], {"grades": Jsonb(grades)})

    def _match(self, essay: SourceEssay, stored: list[Any], twins: list[Any]) -> Any:
        """The stored essay that this one is: in this file, or in a file that this one is a copy of."""
        same = [row for row in stored if row.sha256 == essay.sha256]
        # Blank essays are all alike, so they say nothing about where a file came from.
        copies = [row for row in twins if _is_twin(essay, row) and (essay.text or self._is_copy)]
        prompt_id = self._prompt_id(essay.prompt)
        for row in same or ([] if stored else copies):
            if row.essay_id not in self._taken and (
                row.prompt_id == prompt_id or None in (row.prompt_id, prompt_id)
            ):
                self._taken.add(row.essay_id)
                return row
        return None

    def _earlier_version(self, essay: SourceEssay, stored: list[Any]) -> int | None:
        """A new text or a new prompt is a correction. Both at once is another essay, in a reused file."""
        for row in stored:
            same_prompt = row.prompt_id in (None, self._prompt_id(essay.prompt)) or essay.prompt is None
            if row.essay_id not in self._taken and (same_prompt or row.sha256 == essay.sha256):
                self._taken.add(row.essay_id)
                return int(row.essay_id)
        return None

    def _refresh(self, essay: SourceEssay, row: Any) -> None:
        metadata = row.metadata | essay.metadata
        if metadata != row.metadata or (row.prompt_id is None and essay.prompt):
            changes = {"prompt_id": self._prompt_id(essay.prompt), "metadata": Jsonb(metadata)}
            self._connection.execute(SQL["refresh"], {"essay_id": row.essay_id, **changes})
            self._outcome.updated += 1
        else:
            self._outcome.unchanged += 1

    def _insert(self, new: list[tuple[int, SourceEssay, int | None]]) -> None:
        if not new:
            return
        self._file_id = self._file_id or scalar(
            self._connection, SQL["add_file"], collection=self._collection, path=str(self._path)
        )
        rows = [
            (essay_id, self._file_id, essay.key, self._prompt_id(essay.prompt), essay.title, essay.text,
             essay.sha256, essay.metadata, previous, turn)
            for turn, (essay_id, essay, previous) in enumerate(new, len(self._outcome.ids) - len(new))
        ]  # fmt: skip
        copy_rows(self._connection, "essay", COLUMNS, rows)
        if replaced := [previous for _, _, previous in new if previous]:
            self._connection.execute(SQL["supersede"], {"ids": replaced})

    def _follow_move(self, batch: list[SourceEssay], twins: dict[str, list[Any]]) -> None:
        """A new path takes over the essays of a file that is gone, if most of this batch came from it."""
        is_document = self._path.suffix.lower() in DOCUMENT_SUFFIXES
        shared: dict[tuple[int, str], int] = defaultdict(int)
        for essay in filter(lambda essay: essay.text, batch):
            for row in twins[essay.sha256]:
                renamed = is_document and Path(row.path).suffix.lower() in DOCUMENT_SUFFIXES
                shared[row.essay_file_id, row.path] += renamed or _is_twin(essay, row)
        for (file_id, path), count in shared.items():
            if count * 2 >= len(batch):
                self._is_copy = True
                if not Path(path).exists():
                    key = batch[0].key if is_document else None
                    self._connection.execute(
                        SQL["move"], {"id": file_id, "path": str(self._path), "key": key}
                    )
                    self._file_id = file_id
                    return

    def _prompt_id(self, prompt: Prompt | None) -> int | None:
        if prompt not in self._prompt_ids and prompt:
            fields = {"sha256": digest(*vars(prompt).values()), **vars(prompt)}
            self._connection.execute(SQL["add_prompt"], fields)
            self._prompt_ids[prompt] = scalar(self._connection, SQL["prompt"], **fields)
        return self._prompt_ids[prompt]

    def _grouped(self, query: str, column: str, **parameters: object) -> dict[str, list[Any]]:
        groups = defaultdict(list)
        for row in self._connection.execute(
            query, {"file_id": self._file_id, "collection": self._collection, **parameters}
        ):
            groups[getattr(row, column)].append(row)
        return groups


def _is_twin(essay: SourceEssay, row: Any) -> bool:
    """The same text under the same key, with no column that says it is someone else's."""
    return bool(row.source_key == essay.key) and all(
        str(row.metadata.get(name, value)) == str(value) for name, value in essay.metadata.items()
    )
