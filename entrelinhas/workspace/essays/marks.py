"""The errors marked in an essay, and a teacher's changes to them."""

import logging
import re

from entrelinhas.analysis.essays.corrector.marks import Kind
from entrelinhas.errors import InputError, NotFoundError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.essays import marks
from entrelinhas.queries.essays.graded import graded_essay, marked_essay
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.reports.essays.corrections import KINDS, NOT_CORRECTED, OTHER, listing
from entrelinhas.reports.essays.wording import LANGUAGES
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)
LONGEST_NOTE = 500


def marks_list(session: Session, essay_id: int, dismissed: bool = False, language: str = "pt") -> Rows:
    """Show the errors marked in an essay, or with `dismissed` those that a teacher took away."""
    essay = graded_essay(session.connection, int(essay_id))
    if essay.score is None:
        session.note_backlog("grade")
    elif essay.score.corrected_words is None and not session.runner.is_quiet:
        log.warning("%s", NOT_CORRECTED)
    found = marks.dismissed(session.connection, int(essay_id)) if dismissed else essay.marks
    rows = listing(essay.text, found, resolve(language, LANGUAGES, "language"))
    # Only a model's marks are kept when dismissed, so the last column would say nothing.
    rows = rows.only(rows.columns[:-1]) if dismissed else rows
    return brief(rows, "mark_id kind context suggestion")


def marks_add(
    session: Session,
    essay_id: int,
    passage: str,
    kind: str = OTHER,
    suggestion: str | None = None,
    note: str | None = None,
    start: int | None = None,
) -> Rows:
    """Mark an error. `start` is the passage's offset, which is needed where it occurs more than once.

    For a missing comma, the passage is the word that the comma should follow.
    """
    essay_id, kind = int(essay_id), resolve(kind, KINDS, "kind of error")
    if max(len(suggestion or ""), len(note or "")) > LONGEST_NOTE:
        raise UsageError(
            Message("A suggestion or a note can have up to {most} characters.", most=LONGEST_NOTE)
        )
    text = marked_essay(session.connection, essay_id).text
    start, end = locate(text, passage, start)
    suggestion = suggestion and clean_line(suggestion)
    if kind == Kind.MISSING_COMMA and suggestion in (None, ","):
        if "," in text[end - 1 : end + 1]:
            raise UsageError(Message("There is a comma there already."))
        start, suggestion = end, ","
    elif kind == Kind.SURPLUS_COMMA and suggestion is None:
        # The word before the comma will do, as it does for a missing one.
        if text.count(",", start, end + 1) != 1:
            raise UsageError(Message("Choose a passage that has exactly one comma: the one to take out."))
        start = text.index(",", start)
        end, suggestion = start + 1, ""
    mark = {
        "start": start,
        "end": end,
        "kind": kind,
        "suggestion": suggestion,
        "note": clean_line(note or "") or None,
    }
    _change(session, essay_id, SQL["add"], **mark)
    return marks_list(session, essay_id)


def marks_dismiss(session: Session, mark_id: int) -> Rows:
    """Take a mark away. A model's stays away when the essay is graded again."""
    _change(session, essay_id := essay_of_mark(session, mark_id), SQL["dismiss"], mark_id=int(mark_id))
    session.say("Mark %s is no longer shown. These are left.", mark_id)
    return marks_list(session, essay_id)


def marks_restore(session: Session, mark_id: int) -> Rows:
    """Bring back a model's mark that was dismissed."""
    _change(session, essay_id := essay_of_mark(session, mark_id), SQL["restore"], mark_id=int(mark_id))
    session.say("No mark at the place of mark %s is dismissed now.", mark_id)
    return marks_list(session, essay_id)


def essay_of_mark(session: Session, mark_id: int) -> int:
    if (essay_id := scalar(session.connection, SQL["essay_of"], mark_id=int(mark_id))) is None:
        raise NotFoundError(f"There is no mark {mark_id}. `entrelinhas marks list ESSAY_ID` shows the ids.")
    return int(essay_id)


def _change(session: Session, essay_id: int, statement: str, **values: object) -> None:
    with session.connection.transaction():
        session.connection.execute(SQL["hold_essay"], {"essay_id": essay_id})
        session.connection.execute(statement, values | {"essay_id": essay_id})


def locate(text: str, passage: str, start: int | None) -> tuple[int, int]:
    """The passage's span. Any run of spaces or line breaks matches any other."""
    if not passage.strip():
        raise UsageError(Message("Give the words to mark, as they are in the essay."))
    words = r"\s+".join(map(re.escape, passage.split()))
    if start is None:
        spans = [found.span() for found in re.finditer(rf"(?:(?<!\w)|(?!\w)){words}(?:(?!\w)|(?<!\w))", text)]
    else:
        found = re.compile(rf"\s*({words})").match(text, start) if start in range(len(text)) else None
        spans = [_whole_words(text, *found.span(1))] if found else []
    if not spans:
        missing = Message("{passage!r} was not found. Give whole words, with their capitals and accents.")
        raise InputError(missing.filled(passage=passage[:60]))
    if len(spans) > 1:
        offsets = ", ".join(f"{at} ({' '.join(text[at:].split()[:4])}…)" for at, _ in spans[:12])
        raise UsageError(
            f"{passage[:60]!r} occurs {len(spans)} times. Give more words, or --start with one of: {offsets}."
        )
    return spans[0]


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """A selection made by dragging seldom starts and ends with a word."""
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end
