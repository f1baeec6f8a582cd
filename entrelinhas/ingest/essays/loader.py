"""Loads essay files, each in one transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.essays.paths import compile_path_pattern
from entrelinhas.ingest.essays.prompts import Prompts, is_prompts_file, read_prompts, typed_prompt
from entrelinhas.ingest.essays.source_essay import ESSAY_SUFFIXES, read_essays
from entrelinhas.ingest.essays.store import FileLoad
from entrelinhas.ingest.file import File
from entrelinhas.ingest.finding import Given, find_files, one_file
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.tables import TABLE_SUFFIXES
from entrelinhas.schema.database import Connection

NOTES = ("leiame", "readme")


@dataclass
class EssayLoader:
    collection: str
    prompts: Given | None = None
    prompt: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    path_pattern: str | None = None
    force: bool = False
    class_name: str | None = None
    """For the essays that name no class."""

    suffixes = ESSAY_SUFFIXES

    def __post_init__(self) -> None:
        if self.prompts and self.prompt is not None:
            raise UsageError("Give --prompts or --prompt, not both.")
        if self.prompt is not None and not self.prompt.strip():
            raise UsageError('The prompt is empty. Give the theme, as in --prompt "O lixo no Brasil".')
        if not self.collection.strip():
            raise UsageError("The collection's name is empty.")
        if self.path_pattern:
            compile_path_pattern(self.path_pattern)
        self._layout = LAYOUT.choosing(self.columns)
        self._prompts_file = one_file(self.prompts) if self.prompts else None
        self._beside: dict[str, list[File]] = {}
        self._read: dict[str, Prompts] = {}
        self._turn = 0
        self._upload_id: int | None = None

    def load(self, connection: Connection, given: Iterable[Given]) -> Outcome:
        outcome = Outcome()
        for file in find_files(given, self.suffixes, outcome.problems):
            if is_prompts_file(file) or fold(file.stem) in NOTES or file.origin == str(self._prompts_file):
                continue
            try:
                prompts = self._prompts_for(file, outcome.problems)
                essays = read_essays(
                    file, self._layout, self.path_pattern, prompts, outcome.problems, self.class_name
                )
                with connection.transaction():
                    load = FileLoad(
                        connection, self.collection, file, self._turn, self.force, self._upload_id
                    )
                    stored = load.store(essays)
                self._upload_id = load.upload_id
                outcome.include(stored)
                self._turn += len(stored.ids)
            except InputError as error:
                outcome.fail(error)
        return outcome

    def companions(self, file: File) -> list[File]:
        """The files of prompts that this one is read with."""
        if self._prompts_file:
            return [self._prompts_file]
        if (folder := file.origin.removesuffix(file.parts[-1])) not in self._beside:
            self._beside[folder] = [*filter(is_prompts_file, file.siblings())]
        # A typed prompt stands in for a document that holds one, but not for a table that essays refer to.
        return [each for each in self._beside[folder] if not self.prompt or each.suffix in TABLE_SUFFIXES]

    def _prompts_for(self, file: File, problems: list[str]) -> Prompts:
        found = self.companions(file)
        if (name := " and ".join(map(str, found))) not in self._read:
            self._read[name] = Prompts()
            try:
                if len(found) > 1:
                    raise InputError(f"{name} both hold prompts. Choose one with --prompts.")
                if found:
                    self._read[name] = read_prompts(found[0], problems)
            except InputError as error:
                problems.append(str(error))
            if self.prompt:
                self._read[name].default = typed_prompt(self.prompt)
        return self._read[name]
