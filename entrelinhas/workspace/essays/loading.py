"""Loading and grading essays."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.school.upload import Destination
from entrelinhas.queries.gradebook.scores import scores
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief_scores
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.essays.names import Named, find_assignment, find_class
from entrelinhas.workspace.grading.likeness import compare_if_quick
from entrelinhas.workspace.school.changing import checked_year, optional_name, report
from entrelinhas.workspace.school.uploads import preview
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.ingest import file
    from entrelinhas.ingest.essays.loader import EssayLoader

log = logging.getLogger(__name__)

DEFAULT_COLLECTION = "default"

Move = bool | Callable[[int], bool]


def ingest_essays(
    session: Session,
    paths: File | Iterable[File],
    prompts: File | None = None,
    prompt: str | None = None,
    collection: str = DEFAULT_COLLECTION,
    columns: Mapping[str, str] | None = None,
    path_pattern: str | None = None,
    force: bool = False,
    *,
    class_name: Named | None = None,
    school: str | None = None,
    year: int | None = None,
    assignment: Named | None = None,
    move: Move = True,
    dry_run: bool = False,
) -> Rows:
    """Load essays from files, folders, zip archives or URLs.

    `prompts` is a table of the prompts that the essays refer to; `prompt` or `assignment` is one for all.
    `columns` maps fields to your own headers, as in {"text": "Resposta 1"}. `path_pattern` says what a
    document's path holds, as in "{class}/{student}". `force` loads even essays that were removed.
    `class_name` is for the essays that name no class; `school` and `year` are those of their classes.
    `move` says whether stored essays that come under another theme go there: it may be a function of how
    many they are. `dry_run` stores nothing, and shows each essay with its student and class.
    """
    from entrelinhas.ingest.essays.loader import EssayLoader

    where = destination(session, class_name, school, year, assignment)
    loader = EssayLoader(
        collection, prompts, prompt, columns or {}, path_pattern, force, where, moves=move is True
    )
    if not dry_run:
        return session.loaded(_load(session, loader, listed(paths), move))
    shown = preview(session, replace(loader, moves=False), listed(paths))
    report(session, shown.outcome.problems)
    return shown.as_rows()


def grade(
    session: Session,
    paths: File | Iterable[File],
    prompts: File | None = None,
    prompt: str | None = None,
    collection: str = DEFAULT_COLLECTION,
    columns: Mapping[str, str] | None = None,
    path_pattern: str | None = None,
    *,
    class_name: Named | None = None,
    school: str | None = None,
    year: int | None = None,
    assignment: Named | None = None,
    move: Move = True,
) -> Rows:
    """Load essays, grade them, and show their scores. The options are those of `ingest_essays`."""
    from entrelinhas.ingest.essays.loader import EssayLoader

    where = destination(session, class_name, school, year, assignment)
    loader = EssayLoader(
        collection, prompts, prompt, columns or {}, path_pattern, False, where, moves=move is True
    )
    session.loaded(outcome := _load(session, loader, listed(paths), move))
    if outcome.ids:
        session.catch_up("grade", only=outcome.ids)
        compare_if_quick(session)
    return brief_scores(scores(session.connection, essay_ids=outcome.ids))


def load_essays(session: Session, loader: "EssayLoader", files: "list[file.File]") -> Outcome:
    """For files that were sent, whose problems go to the sender and to no log."""
    outcome = loader.load(session.connection, files)
    refresh_statistics(session.connection)
    return outcome


def destination(
    session: Session,
    class_name: Named | None = None,
    school: str | None = None,
    year: int | None = None,
    assignment: Named | None = None,
) -> Destination:
    where = Destination(
        school=optional_name(school),
        year=checked_year(year),
        assignment_id=find_assignment(session, assignment) if assignment else None,
    )
    if isinstance(class_name, str) and not class_name.startswith("id="):
        return replace(where, class_name=optional_name(class_name))
    return replace(where, class_id=find_class(session, class_name) if class_name else None)


def _load(session: Session, loader: "EssayLoader", paths: list[File], move: Move) -> Outcome:
    outcome = loader.load(session.connection, paths)
    # Asked between two loads, so that nothing is locked while a person thinks.
    if outcome.held and callable(move) and move(outcome.held):
        loader.upload.moves = True
        again = loader.load(session.connection, paths)
        outcome.updated += again.updated
        outcome.unchanged -= again.updated
        outcome.ids, outcome.held = again.ids, again.held
    for note in outcome.notes:
        log.warning("%s", note)
    if outcome.held:
        log.warning("Left under the theme that they already have: %d. `essays edit` moves one.", outcome.held)
    if not (outcome.ids or outcome.problems or outcome.removed):
        outcome.problems.append("No essay was found in what was given.")
    return outcome
