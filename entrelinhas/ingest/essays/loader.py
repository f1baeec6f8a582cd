"""Loads essay files, each in one transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.documents import DOCUMENT_SUFFIXES
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.essays.paths import compile_path_pattern
from entrelinhas.ingest.essays.prompts import Prompts, assigned, is_prompts_file, read_prompts, typed_prompt
from entrelinhas.ingest.essays.reading import ESSAY_SUFFIXES, read_essays
from entrelinhas.ingest.essays.store import FileLoad
from entrelinhas.ingest.file import File
from entrelinhas.ingest.finding import Given, find_files, one_file
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.school.file_names import FileNames
from entrelinhas.ingest.school.upload import Choice, Destination, Origin, Upload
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
    destination: Destination = field(default_factory=Destination)
    origin: Origin = "command"
    moves: bool = True
    choices: Mapping[str, Choice] | None = None

    suffixes = ESSAY_SUFFIXES

    def __post_init__(self) -> None:
        if self.prompts and self.prompt is not None:
            raise UsageError("Give --prompts or --prompt, not both.")
        if self.destination.assignment_id and self.prompt is not None:
            raise UsageError("Give --assignment or --prompt, not both.")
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
        self._names_beside: dict[str, FileNames] = {}
        self._default = typed_prompt(self.prompt) if self.prompt else None
        self.upload = Upload(
            self.collection, self.origin, self.force, self.destination, self.moves, self.choices
        )

    def load(self, connection: Connection, given: Iterable[Given]) -> Outcome:
        outcome = Outcome()
        self._aim(connection)
        found = find_files(given, self.suffixes, outcome.problems)
        files = [file for file in found if not self._is_no_essay(file)]
        documents = [file for file in files if file.suffix in DOCUMENT_SUFFIXES]
        names = self._names_around(documents[0]) if len(documents) == 1 else FileNames(documents)
        for file in files:
            upload = replace(self.upload)
            try:
                prompts = self._prompts_for(file, outcome.problems)
                essays = read_essays(file, self._layout, self.path_pattern, prompts, outcome.problems, names)
                with connection.transaction():
                    outcome.include(FileLoad(connection, upload, file).store(essays))
                self.upload = upload
            except InputError as error:
                outcome.fail(error)
        return outcome

    def companions(self, file: File) -> list[File]:
        """The files of prompts that this one is read with."""
        if self._prompts_file:
            return [self._prompts_file]
        if (folder := _folder(file)) not in self._beside:
            self._beside[folder] = [*filter(is_prompts_file, file.siblings())]
        # A typed prompt stands in for a document that holds one, but not for a table that essays refer to.
        return [each for each in self._beside[folder] if not self._default or each.suffix in TABLE_SUFFIXES]

    def _aim(self, connection: Connection) -> None:
        class_id, assignment_id = self.destination.class_id, self.destination.assignment_id
        if assignment_id:
            self._default, self.upload.class_ids = assigned(connection, assignment_id)
        if class_id:
            self.upload.class_ids = [class_id]

    def _is_no_essay(self, file: File) -> bool:
        return is_prompts_file(file) or fold(file.stem) in NOTES or file.origin == str(self._prompts_file)

    def _names_around(self, file: File) -> FileNames:
        """A source loads its files one by one, and each is read beside those of its folder."""
        if (folder := _folder(file)) not in self._names_beside:
            self._names_beside[folder] = FileNames(
                each for each in file.siblings() if each.suffix in DOCUMENT_SUFFIXES
            )
        return self._names_beside[folder]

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
            if self._default:
                self._read[name].default = self._default
        return self._read[name]


def _folder(file: File) -> str:
    return file.origin.removesuffix(file.parts[-1])
