"""Reads a document as an essay, the values of its heading, and what else was printed on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import clean_lines
from entrelinhas.ingest.essays.answer_sheet.heading import SCHOOL, Heading
from entrelinhas.ingest.essays.answer_sheet.labels import find_values
from entrelinhas.ingest.essays.answer_sheet.lines import find_lines
from entrelinhas.ingest.essays.answer_sheet.printed import Kind, is_prose, kind_of
from entrelinhas.ingest.essays.answer_sheet.refusals import refuse_no_essay
from entrelinhas.ingest.essays.answer_sheet.sections import SHORTEST_ESSAY, Sections
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.formats import documents, markup, opendocument, pdf, word
from entrelinhas.translation import Message

READERS: dict[str, Callable[..., documents.Document]] = {
    ".txt": documents.read_plain,
    ".md": documents.read_markdown,
    ".docx": word.read_docx,
    ".docm": word.read_docx,
    ".odt": opendocument.read_odt,
    ".pdf": pdf.read_pdf,
    ".html": markup.read_html,
    ".htm": markup.read_html,
}
MOST_LINES, LONGEST_SHEET = 1000, 200_000
LONGEST_FOOT = 8  # lines


@dataclass(frozen=True)
class Sheet:
    text: str
    """The essay alone."""
    labelled: dict[str, str]
    """The heading's values by their labels. The student's is "nome"."""
    left_out: tuple[str, ...]
    """The document's other lines, the heading's among them."""
    doubts: tuple[str, ...]
    """Why some of the text may not be the student's."""
    is_name_bare: bool
    """The name stood on a line with no label, and so is a guess."""


def read_sheet(file: File, hints: Mapping[str, str] | None = None) -> Sheet:
    """`hints` has the "student" and the "class" that the file's path suggests."""
    document = READERS[file.suffix](file, MEGABYTE)
    if len(document.text) > LONGEST_SHEET:
        raise documents.too_long(file, LONGEST_SHEET)
    if sum(bool(line.strip()) for line in document.text.splitlines()) > MOST_LINES:
        raise InputError(
            Message(
                "{file}: it has more than {limit:,} lines, so it is not one essay.",
                file=file,
                limit=MOST_LINES,
            )
        )
    lines, margins = find_lines(document)
    sections = Sections(lines)
    essay = sections.essay()
    heading = Heading(hints or {}, " ".join(lines[at] for at in essay))
    shown = ["" if at in sections.printed else line.strip() for at, line in enumerate(lines)]
    labels = heading.take(shown)
    heading.take([line for line in margins if not kind_of(line)])
    if essay:
        labels |= _take_foot(heading, shown, essay[-1] + 1)
    dropped = sections.printed | labels
    dropped |= _letterhead(lines, dropped, essay)
    text = "\n".join(line for at, line in enumerate(lines) if at not in dropped and line != documents.BORDER)
    others = [*margins, *(lines[at] for at in sorted(dropped)), *clean_lines(document.hidden)]
    left_out = [*filter(str.strip, others)]
    # If all the prose seemed to be the sheet's, what is left must not be graded in the essay's place.
    has_lost_prose = any(is_prose(lines[at]) and not kind_of(lines[at]) for at in sections.printed)
    is_unwritten = has_lost_prose and not essay and len(text.split()) < SHORTEST_ESSAY
    refuse_no_essay(file, document, "" if is_unwritten else text, left_out)
    doubts = [_unended(file, sections.unended)] if sections.unended else []
    return Sheet(text.strip(), heading.labelled, tuple(left_out), tuple(doubts), heading.is_name_bare)


def _take_foot(heading: Heading, lines: list[str], start: int) -> set[int]:
    """A student may sign at the end. The name under a quotation is its author's."""
    foot = lines[start:]
    if (
        any(line.rstrip(".").endswith(("”", '"')) for line in lines[start - 1 :])
        or len([*filter(None, foot)]) > LONGEST_FOOT
    ):
        foot = [line if find_values(line) else "" for line in foot]
    return {start + at for at in heading.take(foot)}


def _letterhead(lines: list[str], dropped: set[int], essay: list[int]) -> set[int]:
    """Short lines above the sheet's own, such as the school's motto. One of them may be the title."""
    if not essay:
        return set()
    head = [at for at in range(essay[0]) if lines[at].strip()]
    last = max((at for at in head if at in dropped), default=0)
    strays = [at for at in head if at < last and at not in dropped]
    printed = [at for at in head if at in dropped and _is_the_schools(lines[at])]
    if not strays or not printed:
        return set()
    has_title = head[-1] > last or any(
        "tulo" in label.lower() for at in head for label in find_values(lines[at])
    )
    is_above_more = any(at > strays[-1] and kind_of(lines[at]) is not Kind.INSTRUCTION for at in printed)
    return set(strays if has_title or is_above_more else strays[:-1])


def _is_the_schools(line: str) -> bool:
    return kind_of(line) not in (None, Kind.ANSWER) or bool(SCHOOL.match(line) and " " in line)


def _unended(file: File, opening: str) -> Message:
    return Message(
        "{file}: it is not clear where “{opening}” ends and the essay begins, so both were kept. Delete "
        "what is not the student's.",
        file=file,
        opening=opening[:60],
    )
