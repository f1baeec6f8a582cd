"""Reads essays from a table, or from a document that holds one."""

import logging
from collections import Counter
from collections.abc import Iterator
from itertools import chain, filterfalse, islice

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.cleaning import digest, fold
from entrelinhas.ingest.essays.answer_sheet.refusals import refuse_link
from entrelinhas.ingest.essays.dates import Order, as_date, find_order
from entrelinhas.ingest.essays.documents import DOCUMENT_SUFFIXES, DocumentRecord, read_document
from entrelinhas.ingest.essays.grades import ABSENT, Grade, other_scale, parse_grade
from entrelinhas.ingest.essays.prompts import Prompt, Prompts
from entrelinhas.ingest.essays.source_essay import LONGEST_ESSAY, SourceEssay
from entrelinhas.ingest.file import File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.school.columns import beside, school_year, with_whole_name
from entrelinhas.ingest.school.file_names import FileNames
from entrelinhas.ingest.school.students import parse_student
from entrelinhas.ingest.tables import TABLE_SUFFIXES, Record, read_table
from entrelinhas.ingest.values import as_key, as_line, as_metadata, as_text, is_blank
from entrelinhas.translation import Message

log = logging.getLogger(__name__)

ESSAY_SUFFIXES = (*TABLE_SUFFIXES, *DOCUMENT_SUFFIXES)
DATE_SAMPLE = 2000
SUMMARIES = ("total", "totalgeral", "soma", "media", "mediageral", "mediadaturma", "average", "mean")
NO_ESSAY = (*SUMMARIES, *ABSENT)
NOTHING_SENT = ("nenhumenvio", "nenhumatentativa", "nosubmission", "noattempt")


def read_essays(
    file: File,
    layout: Layout,
    path_pattern: str | None,
    prompts: Prompts,
    problems: list[str],
    names: FileNames,
) -> Iterator[SourceEssay]:
    """An essay whose prompt cannot be told is kept without one."""
    if file.suffix in DOCUMENT_SUFFIXES:
        theme = prompts.default.title if prompts.default else ""
        records: Iterator[Record] = iter([document := read_document(file, path_pattern, names, theme)])
        problems += document.doubts
        # The theme that the teacher set stands above the one that a student wrote down.
        if prompts.default and "prompt" in document.fields:
            document.extras["tema"] = document.fields.pop("prompt")
    else:
        records = (with_whole_name(each, layout) for each in read_table(file, layout, problems))
    head = list(islice(records, DATE_SAMPLE))
    order = find_order(
        (each.fields.get("date") for each in head), head[0].headers.get("date", "") if head else ""
    )
    if scale := other_scale(head):
        problems.append(located(file, scale))
    # Only hashes are kept, so that memory stays low in a file of any length.
    seen: dict[int, int] = {}
    copies: Counter[int] = Counter()
    undated = 0
    for record in filterfalse(_holds_no_essay, chain(head, records)):
        try:
            essay = _parse(record, prompts.choose(record.fields), order, copies, problems, bool(scale))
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
        essay.has_default_prompt = essay.prompt is prompts.default
        undated += not essay.written_on and bool(as_line(record.fields.get("date")))
        yield essay
    if undated and file.suffix in TABLE_SUFFIXES:
        log.warning("%d dates are unclear, and are kept as text alone. Write them as 2024-02-01.", undated)


def _holds_no_essay(record: Record) -> bool:
    """The row of means under a teacher's table, or an absent student's, which is not a blank essay."""
    cells = (*record.fields.values(), *record.extras.values())
    return is_blank(record.fields["text"]) and (
        any(fold(str(cell)) in NO_ESSAY for cell in cells)
        or fold(beside(record.extras, "status") or "").startswith(NOTHING_SENT)
    )


def _parse(
    record: Record,
    prompt: Prompt | None,
    order: Order,
    copies: Counter[int],
    problems: list[str],
    is_off_scale: bool,
) -> SourceEssay:
    fields = record.fields
    if isinstance(fields["text"], str) and len(fields["text"]) > 10 * LONGEST_ESSAY:
        raise _too_long(len(fields["text"]))
    text, title = as_text(fields["text"], "essay"), as_line(fields.get("title"))
    if len(text) + len(title or "") > LONGEST_ESSAY:
        raise _too_long(len(text) + len(title or ""))
    refuse_link(text)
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
    if grade and is_off_scale:
        grade = None
    if grade and grade.contradicts_total:
        log.warning("%s: the total is not the sum of the marks. The sum is the grade.", record.place)
        kept[record.headers["total"]] = fields["total"]
    written_on = as_date(fields.get("date"), order)
    return SourceEssay(
        place=record.place,
        key=record.scope + key if given_id else key,
        has_id=given_id is not None,
        text=text,
        title=title,
        prompt=prompt,
        grade=grade,
        student=student,
        class_name=as_line(fields.get("class")),
        school=beside(record.extras, "school"),
        year=school_year(record.extras) or (written_on.year if written_on else None),
        written_on=written_on,
        metadata=as_metadata(kept | record.extras),
        interpreted=tuple(kept),
        left_out=record.left_out,
        path=record.path if isinstance(record, DocumentRecord) else None,
        doubt=record.author_doubt if isinstance(record, DocumentRecord) else None,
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
