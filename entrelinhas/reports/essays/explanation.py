"""What `explain` gives: rows for programs, and a marked essay for a terminal."""

from collections.abc import Iterator

from entrelinhas.queries.essays.graded import GradedEssay, Score
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.sections import Section, sections
from entrelinhas.reports.essays.wording import SECTIONS

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
FOR_STUDENTS = ("grade", "ruling", "reasons", "rules", "errors", "theme", "proposal")


def explain(essay: GradedEssay, score: Score, language: str, technical: bool = False) -> Rows:
    shown = sections(essay, score, language, SECTIONS if technical else FOR_STUDENTS)
    rows = [(title, *line) for title, lines in shown.values() for line in lines]
    return Rows(["section", "finding", "passage"], rows, prose=list(_as_prose(essay, shown)))


def _as_prose(essay: GradedEssay, shown: dict[str, Section]) -> Iterator[str]:
    """For a terminal, where the essay comes with its errors numbered, and the notes follow it."""
    for key, (title, lines) in shown.items():
        yield title.upper()
        if key == "errors":
            yield from (part for line in _numbered(essay).splitlines() if line.strip() for part in (line, ""))
        for finding, passage in lines:
            yield f"  {finding.rstrip('.')}: “{passage}”" if passage and key != "errors" else f"  {finding}"
        yield ""


def _numbered(essay: GradedEssay) -> str:
    """A teacher's mark may overlap another, so each edge is placed on its own."""
    edges = [(mark.start_offset, 1, "[") for mark in essay.marks if mark.start_offset < mark.end_offset]
    for number, mark in enumerate(essay.marks, 1):
        opening = "" if mark.start_offset < mark.end_offset else "["
        edges.append((mark.end_offset, 0, f"{opening}]{str(number).translate(RAISED)}"))
    text = essay.text
    for at, _, sign in sorted(edges, reverse=True):
        text = text[:at] + sign + text[at:]
    return text
