"""Reads essays from a table, or from a document that holds one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.essay_documents import DOCUMENT_SUFFIXES, read_document
from entrelinhas.ingest.essay_layout import COMPETENCES
from entrelinhas.ingest.file import File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.prompts import Prompt, Prompts
from entrelinhas.ingest.students import Student, parse_student
from entrelinhas.ingest.tables import TABLE_SUFFIXES, Record, read_table
from entrelinhas.ingest.values import as_date, as_grade, as_key, as_line, as_list, as_metadata, as_text

ESSAY_SUFFIXES = (*TABLE_SUFFIXES, *DOCUMENT_SUFFIXES)
LONGEST_ESSAY = 50_000
MOST_WAITING_MESSAGES = 10


@dataclass(frozen=True)
class Grade:
    grader: str
    competences: tuple[int | None, ...]
    total: int


@dataclass
class SourceEssay:
    key: str
    has_id: bool
    text: str
    title: str | None
    prompt: Prompt | None
    grade: Grade | None
    student: Student | None
    class_name: str | None
    written_on: date | None
    metadata: dict[str, Any]
    is_repeat: bool = False
    """The file has already given this essay, and here gives another grader's marks."""
    student_id: int | None = None
    prompt_id: int | None = None

    @cached_property
    def sha256(self) -> str:
        return digest(self.title, self.text)


def read_essays(
    file: File, layout: Layout, path_pattern: str | None, prompts: Prompts, problems: list[str]
) -> Iterator[SourceEssay]:
    """An essay whose prompt cannot be told is kept without one, and named in `problems`."""
    is_document = file.suffix in DOCUMENT_SUFFIXES
    records = [read_document(file, path_pattern)] if is_document else read_table(file, layout, problems)
    # Only hashes are kept, so that memory stays low in a file of any length.
    seen: dict[int, int] = {}
    copies: Counter[int] = Counter()
    waiting = 0
    for record in records:
        try:
            prompt = prompts.choose(record.fields)
            essay = _parse(record, prompt, copies)
            if essay.has_id:
                slot = hash((essay.key, prompt or prompts.named_in(record.fields)))
                essay.is_repeat = slot in seen
                if seen.setdefault(slot, content := hash((essay.sha256, essay.student))) != content:
                    raise InputError(f"an earlier row has the id {essay.key!r}. Give each essay its own.")
        except InputError as error:
            problems.append(f"{record.place}: {error}")
            continue
        if prompt is None and (waiting := waiting + 1) <= MOST_WAITING_MESSAGES:
            problems.append(
                f"{record.place}: {prompts.why_not(record.fields)}, so it waits. "
                "Load it again with --prompts or --prompt."
            )
        yield essay
    if waiting > MOST_WAITING_MESSAGES:
        problems.append(f"{file}: {waiting - MOST_WAITING_MESSAGES} more essays wait for their prompts.")


def _parse(record: Record, prompt: Prompt | None, copies: Counter[int]) -> SourceEssay:
    fields = record.fields
    if isinstance(fields["text"], str) and len(fields["text"]) > 10 * LONGEST_ESSAY:
        raise _too_long(len(fields["text"]))
    text, title = as_text(fields["text"], "essay"), as_line(fields.get("title"))
    if len(text) + len(title or "") > LONGEST_ESSAY:
        raise _too_long(len(text) + len(title or ""))
    grade, student = _grade(fields), parse_student(fields)
    key = given_id = as_key(fields.get("id"))
    if not (key or text or title or student):
        raise InputError("it has no essay, id or student. Delete the row if it is a note or a total.")
    if key is None:
        # Two students may hand in the same text, and each keeps an essay.
        key = digest(title, text, *([student.label] if student else []))[:12]
        copies[content := int(key, 16)] += 1
        key += f"-{copies[content]}" if copies[content] > 1 else ""
    kept = {record.headers[name]: fields[name] for name in ("class", "date") if as_line(fields.get(name))}
    return SourceEssay(
        record.scope + key if given_id else key,
        given_id is not None,
        text,
        title,
        prompt,
        grade,
        student,
        as_line(fields.get("class")),
        as_date(fields.get("date"), record.headers.get("date", "")),
        as_metadata(kept | record.extras),
    )


def _too_long(length: int) -> InputError:
    return InputError(f"the essay has {length:,} characters, and the limit is {LONGEST_ESSAY:,}.")


def _grade(fields: Mapping[str, Any]) -> Grade | None:
    marks = [fields.get(name) for name in COMPETENCES]
    if as_line(fields.get("grades")) not in (None, "[]"):
        marks = as_list(fields["grades"]) or []
        # Some corpora list the total after the five.
        if len(marks) not in (5, 6):
            raise InputError("the grades must be a list of five, such as [160, 120, 120, 160, 80].")
    competences = tuple(as_grade(mark, name, 200) for name, mark in zip(COMPETENCES, marks, strict=False))
    given = [mark for mark in competences if mark is not None]
    total = sum(given) if len(given) == 5 else as_grade(fields.get("total"), "total", 1000)
    if total is None and given:
        raise InputError("only some competences have a grade. Give all five, or the total.")
    return None if total is None else Grade(as_line(fields.get("grader")) or "file", competences, total)
