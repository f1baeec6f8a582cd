"""Correcting an essay's student, class, theme, date or text."""

from datetime import date
from typing import NamedTuple

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, clean_text, digest
from entrelinhas.ingest.school import classes, placement
from entrelinhas.queries.essays.graded import no_essay
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.school.uploads import PlacedEssay, placed_essays
from entrelinhas.reports.essays.brief import brief
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.essays.names import Named, find_assignment, find_class, find_student
from entrelinhas.workspace.school.changing import changing, checked_day, required_name
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


class _Essay(NamedTuple):
    essay_id: int
    title: str | None
    text: str
    class_id: int | None
    written_on: date | None
    school: str | None
    year: int | None
    written_name: str | None


def essays_edit(
    session: Session,
    essay_id: int,
    student: Named | None = None,
    new_student: str | None = None,
    class_name: Named | None = None,
    assignment: Named | None = None,
    prompt: str | None = None,
    written_on: date | str | None = None,
    text: str | None = None,
) -> Rows:
    """Correct an essay. Loading its file again does not undo this. "" takes away its student or class.

    Another theme or text makes a new version, with a new id, which is graded again and keeps people's grades.
    """
    from entrelinhas.ingest.essays.removal import all_versions

    if None not in (student, new_student) or None not in (assignment, prompt):
        raise UsageError("Give --student or --new-student, and --assignment or --prompt, not both.")
    with changing(session) as connection:
        old = _find_essay(connection, int(essay_id))
        versions = all_versions(connection, [old.essay_id])
        left = placement.places_of(connection, versions)
        class_id = old.class_id if class_name is None else _class_id(session, class_name, old)
        if class_name is not None:
            connection.execute(SQL["set_class"], {"ids": versions, "class_id": class_id})
        if student is not None or new_student is not None:
            student_id = _student_id(session, student, new_student, class_id, old.written_name)
            connection.execute(SQL["set_student"], {"ids": versions, "student_id": student_id})
        if day := checked_day(written_on):
            connection.execute(SQL["set_day"], {"essay_id": old.essay_id, "day": day})
        essay_id = old.essay_id
        if text is not None and (text := _checked_text(text)) != old.text:
            essay_id = _make_versions(connection, [essay_id], text, digest(old.title, text))[0]
        if assignment is not None or prompt is not None:
            if assignment is None:
                prompt_id = theme_id(connection, prompt or "")
                assignment, _ = placement.assignment_for(
                    connection, prompt_id, class_id, day or old.written_on
                )
            essay_id = move_essays(connection, [essay_id], find_assignment(session, assignment))[0]
            connection.execute(SQL["keep_theme"], {"essay_id": essay_id})
        placement.enrol(connection, [essay_id])
        placement.tidy(connection, left)
        rows = Rows.of(PlacedEssay, placed_essays(connection, [essay_id]))
    return brief(rows, "essay_id student class_name day prompt_title")


def _find_essay(connection: Connection, essay_id: int) -> _Essay:
    if found := record(connection, _Essay, SQL["essay"], essay_id=essay_id):
        return found
    raise no_essay(essay_id)


def move_essays(connection: Connection, essay_ids: list[int], assignment_id: int) -> list[int]:
    """Returns their ids, which are new for those whose theme changes."""
    chosen = {"ids": essay_ids, "assignment_id": assignment_id}
    stale = {essay_id for (essay_id,) in connection.execute(SQL["move"], chosen)}
    return [each for each in essay_ids if each not in stale] + _make_versions(connection, sorted(stale))


def theme_id(
    connection: Connection,
    title: str,
    supporting_text: str = "",
    instructions: str = "",
    is_respelt: bool = False,
) -> int:
    """With `is_respelt`, a stored theme that differs only in case or spacing takes this spelling."""
    from entrelinhas.ingest.essays.prompts import CODE, Prompt, store_prompt

    if CODE.fullmatch(title := clean_line(title)):
        raise UsageError(Message("Spell out the theme: an essay cannot be graded against a code."))
    prompt = Prompt(title, instructions, clean_text(supporting_text))
    prompt_id = store_prompt(connection, prompt)
    if is_respelt:
        connection.execute(SQL["respell"], {"prompt_id": prompt_id, **vars(prompt)})
    return prompt_id


def _make_versions(
    connection: Connection, essay_ids: list[int], text: str | None = None, sha256: str | None = None
) -> list[int]:
    from entrelinhas.ingest.essays.versions import supersede

    if not essay_ids:
        return []
    made = connection.execute(
        SQL["make_versions"], {"ids": essay_ids, "text": text, "sha256": sha256}
    ).fetchall()
    supersede(connection, essay_ids)
    return [essay_id for (essay_id,) in made]


def _checked_text(text: str) -> str:
    from entrelinhas.ingest.essays.source_essay import LONGEST_ESSAY

    if not 0 < len(text := clean_text(text)) <= LONGEST_ESSAY:
        raise InputError(Message("The text must have from 1 to {limit} characters.", limit=LONGEST_ESSAY))
    return text


def _class_id(session: Session, name: Named, old: _Essay) -> int | None:
    """A name is of the essay's own school and year, where such a class is added if there is none."""
    if name == "":
        return None
    if isinstance(name, int) or name.startswith("id="):
        return find_class(session, name)
    wanted = (session.connection, required_name(name), old.school, old.year)
    return (classes.find(*wanted) or classes.add(*wanted)).class_id


def _student_id(
    session: Session, known: Named | None, new: str | None, class_id: int | None, written_name: str | None
) -> int | None:
    from entrelinhas.ingest.school.identity import identify, student_called
    from entrelinhas.ingest.school.students import parse_student

    if new is None:
        return (
            student_called(session.connection, find_student(session, known, class_id), written_name)
            if known
            else None
        )
    if not (student := parse_student({"student": required_name(new)})):
        return None
    if isinstance(found := identify(session.connection, [(student, class_id)])[student, class_id], int):
        return found
    raise InputError(Message("Several students answer to {name!r}. Choose one of them.", name=new))
