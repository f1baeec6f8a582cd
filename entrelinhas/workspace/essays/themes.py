"""The parts of a theme, each of which an essay has to treat."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from entrelinhas.errors import InputError, PendingError
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
MOST_PARTS, LONGEST_PART = 8, 300


@dataclass(frozen=True)
class Theme:
    prompt_id: int
    title: str
    parts: list[str]
    is_guess: bool


def themes(session: Session, prompt_id: int | None = None) -> list[Theme]:
    from entrelinhas.analysis.essays.theme.parts import guess_parts

    found = session.connection.execute(SQL["themes"], {"prompt_id": prompt_id}).fetchall()
    if prompt_id is not None and not found:
        raise InputError(Message("No theme has the id {id}.", id=prompt_id))
    return [
        Theme(number, title, [part.words for part in guess_parts(title)] if own is None else own, own is None)
        for number, title, own in found
    ]


def theme_list(session: Session, prompt_id: int | None = None) -> Rows:
    """Show the themes, each with the parts that an essay has to treat."""
    found = themes(session, None if prompt_id is None else int(prompt_id))
    rows = [(each.prompt_id, each.title, " | ".join(each.parts), each.is_guess) for each in found]
    return Rows(["prompt_id", "title", "parts", "is_guess"], rows)


def theme_edit(session: Session, prompt_id: int, parts: Sequence[str] | str) -> Rows:
    """Replace a theme's parts, and grade its essays again. A part may list wordings between commas."""
    from entrelinhas.analysis.essays.theme.parts import wordings_of

    given = [
        " ".join(part.split()) for part in ([parts] if isinstance(parts, str) else parts) if part.strip()
    ]
    if len(given) > MOST_PARTS or any(len(part) > LONGEST_PART for part in given):
        raise InputError(
            Message(
                "A theme can have {most} parts, each of up to {longest} characters.",
                most=MOST_PARTS,
                longest=LONGEST_PART,
            )
        )
    if empty := [part for part in given if not wordings_of(part)]:
        raise InputError(Message("The part “{part}” has no word to look for.", part=empty[0]))
    return _change(session, int(prompt_id), list(dict.fromkeys(given)))


def theme_reset(session: Session, prompt_id: int) -> Rows:
    """Go back to the parts that the grader guesses, and grade the theme's essays again."""
    return _change(session, int(prompt_id), None)


def _change(session: Session, prompt_id: int, parts: list[str] | None) -> Rows:
    (theme,), connection = themes(session, prompt_id), session.connection
    if parts != (None if theme.is_guess else theme.parts):
        with connection.transaction():
            for step in ("forget_parts" if parts is None else "set_parts", "queue_essays", "drop_results"):
                connection.execute(SQL[step], {"prompt_id": prompt_id, "parts": parts})
        # A page leaves the grading to the workers.
        with suppress(PendingError):
            session.catch_up("grade")
    return theme_list(session, prompt_id)
