"""Reads essays from a table, or from a document that holds one."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import chain, filterfalse, islice
from typing import Any

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.cleaning import digest, fold
from entrelinhas.ingest.essays.dates import Order, as_date, find_order
from entrelinhas.ingest.essays.documents import DOCUMENT_SUFFIXES, read_document
from entrelinhas.ingest.essays.grades import ABSENT, Grade, parse_grade
from entrelinhas.ingest.essays.prompts import Prompt, Prompts
from entrelinhas.ingest.file import File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.school.students import Student, parse_student
from entrelinhas.ingest.tables import TABLE_SUFFIXES, Record, read_table
from entrelinhas.ingest.values import as_key, as_line, as_metadata, as_text, is_blank
from entrelinhas.translation import Message

log = logging.getLogger(__name__)

ESSAY_SUFFIXES = (*TABLE_SUFFIXES, *DOCUMENT_SUFFIXES)
LONGEST_ESSAY = 50_000
DATE_SAMPLE = 2000
SUMMARIES = ("total", "totalgeral", "soma", "media", "mediageral", "mediadaturma", "average", "mean")
NO_ESSAY = (*SUMMARIES, *ABSENT)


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
    interpreted: tuple[str, ...]
    """The columns of `metadata` that the class and the date were read from."""
    why_it_waits: str = ""
    is_repeat: bool = False
    """The file has already given this essay, and here gives another grader's marks."""
    was_removed: bool = False
    student_id: int | None = None
    prompt_id: int | None = None
    class_id: int | None = None
    assignment_id: int | None = None

    @cached_property
    def sha256(self) -> str:
        return digest(self.title, self.text)


def read_essays(
    file: File,
    layout: Layout,
    path_pattern: str | None,
    prompts: Prompts,
    problems: list[str],
    class_name: str | None = None,
) -> Iterator[SourceEssay]:
    """An essay whose prompt cannot be told is kept without one."""
    if file.suffix in DOCUMENT_SUFFIXES:
        records = iter([document := read_document(file, path_pattern)])
        # The theme that the teacher set stands above the one that a student wrote down.
        if prompts.default and "prompt" in document.fields:
            document.extras["tema"] = document.fields.pop("prompt")
    else:
        records = read_table(file, layout, problems)
    head = list(islice(records, DATE_SAMPLE))
    order = find_order(
        (each.fields.get("date") for each in head), head[0].headers.get("date", "") if head else ""
    )
    # Only hashes are kept, so that memory stays low in a file of any length.
    seen: dict[int, int] = {}
    copies: Counter[int] = Counter()
    undated = 0
    for record in filterfalse(_holds_no_essay, chain(head, records)):
        try:
            if class_name and not as_line(record.fields.get("class")):
                record = replace(
                    record,
                    fields=record.fields | {"class": class_name},
                    headers={"class": "turma", **record.headers},
                )
            essay = _parse(record, prompts.choose(record.fields), order, copies, problems)
            if essay.has_id:
                slot = hash((essay.key, essay.prompt or prompts.named_in(record.fields)))
                essay.is_repeat = slot in seen
                if seen.setdefault(slot, content := hash((essay.sha256, essay.student))) != content:
                    raise InputError(
                        Message("an earlier row has the id {key!r}. Give each essay its own.", key=essay.key)
                    )
        except InputError as error:
            problems.append(located(record.place, error))
            continue
        if essay.prompt is None:
            essay.why_it_waits = located(record.place, prompts.why_not(record.fields))
        undated += not essay.written_on and bool(as_line(record.fields.get("date")))
        yield essay
    if undated and file.suffix in TABLE_SUFFIXES:
        log.warning("%d dates are unclear, and are kept as text alone. Write them as 2024-02-01.", undated)


def _holds_no_essay(record: Record) -> bool:
    """The row of means under a teacher's table, or an absent student's, which is not a blank essay."""
    cells = (*record.fields.values(), *record.extras.values())
    return is_blank(record.fields["text"]) and any(fold(str(cell)) in NO_ESSAY for cell in cells)


def _parse(
    record: Record, prompt: Prompt | None, order: Order, copies: Counter[int], problems: list[str]
) -> SourceEssay:
    fields = record.fields
    if isinstance(fields["text"], str) and len(fields["text"]) > 10 * LONGEST_ESSAY:
        raise _too_long(len(fields["text"]))
    text, title = as_text(fields["text"], "essay"), as_line(fields.get("title"))
    if len(text) + len(title or "") > LONGEST_ESSAY:
        raise _too_long(len(text) + len(title or ""))
    student = parse_student(fields)
    key = given_id = as_key(fields.get("id"))
    if not (key or text or title or student):
        raise InputError(
            Message("it has no essay, id or student. Delete the row if it is a note or a total.")
        )
    if key is None:
        # Two students may hand in the same text, and each keeps an essay.
        key = digest(title, text, *([student.label] if student else []))[:12]
        copies[content := int(key, 16)] += 1
        key += f"-{copies[content]}" if copies[content] > 1 else ""
    kept = {record.headers[name]: fields[name] for name in ("class", "date") if as_line(fields.get(name))}
    grade = _grade(record, problems)
    if grade and grade.contradicts_total:
        log.warning("%s: the total is not the sum of the marks. The sum is the grade.", record.place)
        kept[record.headers["total"]] = fields["total"]
    return SourceEssay(
        key=record.scope + key if given_id else key,
        has_id=given_id is not None,
        text=text,
        title=title,
        prompt=prompt,
        grade=grade,
        student=student,
        class_name=as_line(fields.get("class")),
        written_on=as_date(fields.get("date"), order),
        metadata=as_metadata(kept | record.extras),
        interpreted=tuple(kept),
    )


def _grade(record: Record, problems: list[str]) -> Grade | None:
    try:
        return parse_grade(record.fields)
    except InputError as error:
        told = Message("{error} The essay is loaded without this grade.", error=error)
        problems.append(located(record.place, told))
        return None


def _too_long(length: int) -> InputError:
    return InputError(
        Message(
            "the essay has {length:,} characters, and the limit is {limit:,}.",
            length=length,
            limit=LONGEST_ESSAY,
        )
    )
