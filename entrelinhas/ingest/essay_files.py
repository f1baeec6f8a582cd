"""Reads essays from a table, or from a document that holds one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import clean_text, digest, fold
from entrelinhas.ingest.files import read_text
from entrelinhas.ingest.prompts import Prompt, typed_prompt
from entrelinhas.ingest.tables import TABLE_SUFFIXES, Layout, Record, read_table
from entrelinhas.ingest.values import as_integer, as_key, as_line, as_list, as_metadata, as_text

DOCUMENT_SUFFIXES = (".txt",)
ESSAY_SUFFIXES = (*TABLE_SUFFIXES, *DOCUMENT_SUFFIXES)
LONGEST_ESSAY = 50_000
COMPETENCES = ("c1", "c2", "c3", "c4", "c5")

LAYOUT = Layout(
    {
        "key": ("id", "essay_id", "id_redação"),
        "text": ("essay", "redação", "text", "texto"),
        "title": ("title", "título"),
        "prompt_key": ("id_prompt", "prompt_id", "id_tema"),
        "prompt": ("prompt", "tema", "theme", "proposta"),
        "grades": ("grades", "competence", "notas"),
        "total": ("final_grade", "total", "score", "nota final", "nota"),
        "grader": ("grader", "corretor", "avaliador"),
        **{name: (name, f"competência {name[1]}") for name in COMPETENCES},
    },
    required="text",
)


@dataclass(frozen=True)
class Grade:
    grader: str
    competences: tuple[int | None, ...]
    total: int


@dataclass(frozen=True)
class SourceEssay:
    key: str
    text: str
    prompt: Prompt | None
    title: str | None = None
    grade: Grade | None = None
    metadata: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (length := len(self.text) + len(self.title or "")) > LONGEST_ESSAY:
            raise InputError(f"the essay has {length:,} characters, and the limit is {LONGEST_ESSAY:,}.")

    @cached_property
    def sha256(self) -> str:
        return digest(self.title, self.text)


def read_essays(
    path: Path, prompts: Mapping[str, Prompt | None], problems: list[str]
) -> Iterator[SourceEssay]:
    """An essay whose prompt cannot be told is kept without one, and named in `problems`."""
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        records = iter(
            [Record(str(path), {"key": path.stem, "text": clean_text(read_text(path, 1 << 20))}, {})]
        )
    else:
        records = read_table(path, LAYOUT, problems)
    seen: dict[tuple[str, Prompt | None], tuple[str, str]] = {}
    repeats: Counter[str] = Counter()
    for record in records:
        try:
            essay = _parse(record, _prompt_of(record.fields, prompts), repeats)
            sha256, place = seen.setdefault((essay.key, essay.prompt), (essay.sha256, record.place))
            if sha256 != essay.sha256:
                raise InputError(f"the id {essay.key!r} was already used on{place.rpartition(',')[2]}.")
        except InputError as error:
            problems.append(f"{record.place}: {error}")
            continue
        if essay.prompt is None:
            named = as_line(record.fields.get("prompt_key") or record.fields.get("prompt"))
            cause = f"its prompt {named!r} is not known" if named else "it names no prompt"
            problems.append(
                f"{record.place}: {cause}, so it waits. Load it again with --prompts or --prompt."
            )
        if place == record.place:
            yield essay


def _prompt_of(fields: dict[str, Any], prompts: Mapping[str, Prompt | None]) -> Prompt | None:
    """The key "" holds the prompt given with --prompt, for essays that do not spell out their own."""
    key, named = as_key(fields.get("prompt_key")), as_line(fields.get("prompt"))
    for candidate in (key, named):
        if candidate and candidate in prompts:
            return prompts[candidate]
    if named and not named.isdigit():
        titled = (each for each in prompts.values() if each and fold(each.title) == fold(named))
        return next(titled, None) or typed_prompt(fields["prompt"])
    if "" in prompts or (len(prompts) == 1 and not key and not named):
        return next(iter(prompts.values()))
    return None


def _parse(record: Record, prompt: Prompt | None, repeats: Counter[str]) -> SourceEssay:
    fields = record.fields
    text, title = as_text(fields["text"], "essay"), as_line(fields.get("title"))
    grade = _grade(fields)
    if (key := as_key(fields.get("key"))) is None:
        # Two students may hand in the same text, and each keeps an essay.
        content = digest(title, text)[:12]
        repeats[content] += 1
        key = content if repeats[content] == 1 else f"{content}-{repeats[content]}"
    return SourceEssay(key, text, prompt, title, grade, as_metadata(record.extras))


def _grade(fields: dict[str, Any]) -> Grade | None:
    marks = [fields.get(name) for name in COMPETENCES]
    if as_line(fields.get("grades")) not in (None, "[]"):
        marks = as_list(fields["grades"]) or []
        # Some corpora list the total after the five.
        if len(marks) not in (5, 6):
            raise InputError("the grades must be a list of five, such as [160, 120, 120, 160, 80].")
    competences = tuple(
        as_integer(mark, f"grade {name}", 200) for name, mark in zip(COMPETENCES, marks, strict=False)
    )
    given = [mark for mark in competences if mark is not None]
    total = sum(given) if len(given) == 5 else as_integer(fields.get("total"), "total", 1000)
    if total is None and given:
        raise InputError("only some competences have a grade. Give all five, or the total.")
    return None if total is None else Grade(as_line(fields.get("grader")) or "file", competences, total)
