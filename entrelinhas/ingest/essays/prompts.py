"""Reads prompts, and finds an essay's. A prompt's id means something only within the file that it came in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from entrelinhas.errors import InputError, NotFoundError, located
from entrelinhas.ingest.cleaning import digest, fold
from entrelinhas.ingest.essays.documents import READERS
from entrelinhas.ingest.essays.layout import LAYOUT as ESSAY_LAYOUT
from entrelinhas.ingest.essays.layout import PROMPT_FILE_NAMES
from entrelinhas.ingest.file import File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.tables import TABLE_SUFFIXES, read_table
from entrelinhas.ingest.values import as_key, as_line, as_text
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
LAYOUT = Layout(
    {
        "key": ("id", *ESSAY_LAYOUT.fields["prompt_id"], "código"),
        "title": ("tema", "title", "título", "theme"),
        "text": ("prompt", "proposta", "enunciado", "description", "descrição", "text", "texto"),
        "supporting_text": ESSAY_LAYOUT.fields["supporting_text"],
    },
    required=["title", "text"],
)
# Such as 12, T3 or "Tema 2". Taken for a theme, it would put every essay off topic.
CODE = re.compile(r"(?i)(tema|proposta|prompt|redação)?\W*(\w{0,3}\W?\d[\d\W]*|\w?)")
LONGEST_PROMPT = 100_000


@dataclass(frozen=True)
class Prompt:
    title: str
    text: str = ""
    supporting_text: str = ""

    def __post_init__(self) -> None:
        if not self.title:
            raise InputError(Message("the prompt has no title."))
        if len(self.title + self.text + self.supporting_text) > LONGEST_PROMPT:
            raise InputError(
                Message("the prompt is longer than the limit of {limit:,} characters.", limit=LONGEST_PROMPT)
            )


@dataclass
class Prompts:
    listed: dict[str, Prompt | None] = field(default_factory=dict)
    """By id. An id that two prompts claim gives None."""
    default: Prompt | None = None
    """For the essays that do not spell out their own."""

    def choose(self, fields: Mapping[str, Any]) -> Prompt | None:
        key, named = as_key(fields.get("prompt_id")), _line(str(fields.get("prompt") or ""))
        for candidate in (key, as_key(fields.get("prompt")) if len(named) < 100 else None):
            if candidate and candidate in self.listed:
                return self.listed[candidate] or self.default
        if named and not CODE.fullmatch(named):
            if self._by_title and (title := fold(named)) in self._by_title:
                return self._by_title[title] or self.default
            return typed_prompt(str(fields["prompt"]), str(fields.get("supporting_text") or ""))
        if not self.default and len(self.listed) == 1 and not self.named_in(fields):
            return next(iter(self.listed.values()))
        return self.default

    def named_in(self, fields: Mapping[str, Any]) -> str | None:
        return as_line(fields.get("prompt_id")) or as_line(fields.get("prompt"))

    def why_not(self, fields: Mapping[str, Any]) -> Message:
        if not (named := self.named_in(fields)):
            cause = Message("it names no prompt")
        elif named in self.listed or fold(named) in self._by_title:
            cause = Message("its prompt {prompt!r} is ambiguous", prompt=named[:80])
        else:
            cause = Message("its prompt {prompt!r} is not known", prompt=named[:80])
        return Message("{cause}, so it waits. Load it again with --prompts or --prompt.", cause=cause)

    @cached_property
    def _by_title(self) -> dict[str, Prompt | None]:
        titled: dict[str, Prompt | None] = {}
        for prompt in filter(None, dict.fromkeys(self.listed.values())):
            titled[fold(prompt.title)] = None if fold(prompt.title) in titled else prompt
        return titled


@lru_cache(maxsize=256)
def typed_prompt(text: str, supporting_text: str = "") -> Prompt:
    """The first line is the theme, and the rest its supporting text."""
    title, _, rest = as_text(text, "prompt").partition("\n")
    supporting_text = as_text(supporting_text, "supporting text")
    return Prompt(title, rest, supporting_text) if supporting_text else Prompt(title, "", rest)


def is_prompts_file(file: File) -> bool:
    """A table called temas, or a document called tema, beside the essays."""
    if file.suffix in TABLE_SUFFIXES:
        return fold(file.stem) in PROMPT_FILE_NAMES
    return file.suffix in READERS and f"{fold(file.stem)}s" in PROMPT_FILE_NAMES


def read_prompts(file: File, problems: list[str]) -> Prompts:
    """A document is one prompt."""
    if file.suffix in READERS:
        try:
            return Prompts(default=typed_prompt(READERS[file.suffix](file).text))
        except InputError as error:
            raise InputError(
                str(error) if str(error).startswith(f"{file}: ") else located(file, error)
            ) from error
    prompts: dict[str, Prompt | None] = {}
    for record in read_table(file, LAYOUT, problems):
        try:
            title, text, supporting = (
                as_text(record.fields.get(name), name) for name in [*LAYOUT.fields][1:]
            )
            if not title:
                title, _, text = text.partition("\n")
            prompt = Prompt(title.replace("\n", " "), text, supporting)
            key = as_key(record.fields.get("key")) or prompt.title
            if prompts.setdefault(key, prompt) != prompt:
                prompts[key] = None
                raise InputError(Message("another prompt has the id {key!r}. Give each its own.", key=key))
        except InputError as error:
            problems.append(located(record.place, error))
    return Prompts(prompts)


def store_prompt(connection: Connection, prompt: Prompt) -> int:
    """Prompts that differ in case or spacing are one. The caller holds `placement.lock`."""
    fields = {"sha256": digest(*vars(prompt).values()), **vars(prompt)}
    return int(scalar(connection, SQL["find"], **fields) or scalar(connection, SQL["add"], **fields))


def assigned(connection: Connection, assignment_id: int) -> tuple[Prompt, list[int]]:
    """An assignment's prompt and classes."""
    if not (found := connection.execute(SQL["assigned"], {"assignment_id": assignment_id}).fetchone()):
        raise NotFoundError(Message("There is no assignment {name!r}.", name=str(assignment_id)))
    return Prompt(*found[:3]), found.class_ids


@lru_cache(maxsize=256)
def _line(text: str) -> str:
    """Cached, since a table may spell out a long prompt on every row."""
    return as_line(text) or ""
