"""Loading and grading essays."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.ingest import file
    from entrelinhas.ingest.essays.loader import EssayLoader

DEFAULT_COLLECTION = "default"


def ingest_essays(
    session: Session,
    paths: File | Iterable[File],
    prompts: File | None = None,
    prompt: str | None = None,
    collection: str = DEFAULT_COLLECTION,
    columns: Mapping[str, str] | None = None,
    path_pattern: str | None = None,
    force: bool = False,
) -> Rows:
    """Load essays from files, folders, zip archives or URLs.

    `prompts` is a table of the prompts that the essays refer to; `prompt` is one theme for all of them.
    `columns` maps fields to your own headers, as in {"text": "Resposta 1"}. `path_pattern` says what a
    document's path holds, as in "{class}/{student}". `force` loads even essays that were removed.
    """
    outcome = _ingest_essays(session, paths, collection, prompts, prompt, columns or {}, path_pattern, force)
    return session.loaded(outcome)


def grade(
    session: Session,
    paths: File | Iterable[File],
    prompts: File | None = None,
    prompt: str | None = None,
    collection: str = DEFAULT_COLLECTION,
    columns: Mapping[str, str] | None = None,
    path_pattern: str | None = None,
) -> Rows:
    """Load essays, grade them, and show their scores. The options are those of `ingest_essays`."""
    outcome = _ingest_essays(session, paths, collection, prompts, prompt, columns or {}, path_pattern)
    session.loaded(outcome)
    if outcome.ids:
        session.catch_up("grade", only=outcome.ids)
    return essays.scores(session.connection, essay_ids=outcome.ids)


def load_essays(session: Session, loader: "EssayLoader", files: "list[file.File]") -> Outcome:
    """For files that were sent, whose problems go to the sender and to no log."""
    outcome = loader.load(session.connection, files)
    refresh_statistics(session.connection)
    return outcome


def _ingest_essays(session: Session, paths: File | Iterable[File], *options: Any) -> Outcome:
    from entrelinhas.ingest.essays.loader import EssayLoader

    outcome = EssayLoader(*options).load(session.connection, listed(paths))
    if not (outcome.ids or outcome.problems or outcome.removed):
        outcome.problems.append("No essay was found in what was given.")
    return outcome
