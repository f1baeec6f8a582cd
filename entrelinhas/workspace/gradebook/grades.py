"""The gradebook, each student's progress, and the scores."""

from pathlib import Path

from entrelinhas.errors import InputError
from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.gradebook import entries
from entrelinhas.queries.gradebook import progress as progress_queries
from entrelinhas.queries.gradebook import scores as score_queries
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.reports.essays.brief import brief, brief_scores
from entrelinhas.reports.gradebook.grid import grid
from entrelinhas.reports.tables import table_writer
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import File, row_limit
from entrelinhas.workspace.essays.names import Named, find_student
from entrelinhas.workspace.essays.selection import find_selection
from entrelinhas.workspace.grading.likeness import compare_if_quick
from entrelinhas.workspace.reporting import write_file
from entrelinhas.workspace.session import Session

MOST_IN_A_SPREADSHEET = 20_000


def scores(
    session: Session,
    collection: str | None = None,
    limit: int | None = None,
    review: bool = False,
    assignment: Named | None = None,
    class_name: Named | None = None,
    school: str | None = None,
    student: Named | None = None,
) -> Rows:
    """Show each essay's scores. With `review`, only the essays that a teacher should look at."""
    named = {"assignment": assignment, "class_name": class_name, "student": student}
    selection = find_selection(session, **named, school=school, collection=collection, review=review)
    if review:
        compare_if_quick(session)
    session.note_backlog("grade", *["copies"] * review)
    return brief_scores(score_queries.scores(session.connection, selection, limit=row_limit(limit)))


def gradebook(
    session: Session,
    class_name: Named | None = None,
    assignment: Named | None = None,
    school: str | None = None,
    missing: bool = False,
    limit: int | None = None,
) -> Rows:
    """Show each student's grade in each assignment. With `missing`, only who has not handed in."""
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    session.note_backlog("grade")
    if unnamed := entries.count_unnamed(session.connection, selection):
        session.say("Essays with no student, which are left out: %d.", unnamed)
    found = entries.entries(session.connection, selection, row_limit(limit), missing)
    columns = "student assignment status total source essay_id class_name"
    return brief(Rows.of(entries.Entry, found), columns, "total source essay_id", "assignment class_name")


def progress(session: Session, student: Named, errors: bool = False) -> Rows:
    """Show a student's essays in order or, with `errors`, their marks of each kind in each essay."""
    found = progress_queries.progress(session.connection, find_student(session, student))
    session.note_backlog("grade")
    if errors:
        return Rows.of(progress_queries.ErrorKind, found.errors)
    return brief(
        Rows.of(progress_queries.Step, found.essays), "essay_id assignment c1 c2 c3 c4 c5 total marks day"
    )


def export_gradebook(
    session: Session,
    output: File,
    class_name: Named | None = None,
    assignment: Named | None = None,
    school: str | None = None,
    language: Language = "pt",
) -> Rows:
    """Write the gradebook as .xlsx or .csv, with a row for each student and a column for each assignment."""
    write = table_writer(path := Path(output).expanduser())
    selection = find_selection(session, assignment=assignment, class_name=class_name, school=school)
    session.note_backlog("grade")
    return write_file(path, write(gradebook_spreadsheet(session, selection, language), language))


def gradebook_spreadsheet(session: Session, selection: Selection, language: str) -> Rows:
    from entrelinhas.reports.gradebook.spreadsheets import gradebook_table

    if entries.has_more(session.connection, selection, MOST_IN_A_SPREADSHEET):
        raise InputError(
            Message("That is too much for one spreadsheet. Choose a school, a class or an assignment.")
        )
    return gradebook_table(grid(entries.entries(session.connection, selection)), language)
