"""Each command is a method; a command of two words joins them with an underscore."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from pydantic import ValidationError

from entrelinhas.errors import UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Database
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.settings import Settings
from entrelinhas.workers.context import Context
from entrelinhas.workspace.books import (
    analyses,
    close_reading,
    labels,
    library,
    neighbours,
    projector,
    senses,
    statistics,
    topics,
)
from entrelinhas.workspace.books import distribution as distributions
from entrelinhas.workspace.books import patterns as families
from entrelinhas.workspace.books import reports as book_reports
from entrelinhas.workspace.essays import evaluation, loading, marks, results, teachers
from entrelinhas.workspace.essays import reports as essay_reports
from entrelinhas.workspace.service import database, exports, removal, sources, training, upgrades
from entrelinhas.workspace.service import models as model_choice
from entrelinhas.workspace.service import work as workers
from entrelinhas.workspace.session import Runner, RunNow, Session

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")


def method(function: Callable[Concatenate[Session, P], R]) -> Callable[Concatenate["Workspace[Any]", P], R]:
    """Makes a method of a function. Each call has a session of its own."""

    @wraps(function)
    def call(workspace: "Workspace[Any]", /, *arguments: P.args, **options: P.kwargs) -> R:
        return function(workspace.session(), *arguments, **options)

    return call


def command(function: Callable[Concatenate[Session, P], Rows]) -> Callable[Concatenate["Workspace[T]", P], T]:
    """The same for a function that returns rows, which are presented with the problems met on the way."""

    @wraps(function)
    def call(workspace: "Workspace[T]", /, *arguments: P.args, **options: P.kwargs) -> T:
        session = workspace.session()
        rows = function(session, *arguments, **options)
        rows.problems = session.problems
        return workspace.present(rows)

    # What `help` shows a Python user, whose workspace presents rows as DataFrames.
    call.__signature__ = inspect.signature(function).replace(return_annotation="DataFrame")  # type: ignore[attr-defined]
    return call


def change(function: Callable[Concatenate[Session, P], Rows]) -> Callable[Concatenate["Workspace[T]", P], T]:
    """A command that writes, and so may leave the planner's statistics stale."""

    @wraps(function)
    def call(session: Session, /, *arguments: P.args, **options: P.kwargs) -> Rows:
        rows = function(session, *arguments, **options)
        refresh_statistics(session.connection)
        return rows

    return command(call)


class Workspace(Generic[T]):
    """One database, and everything that can be done with it."""

    def __init__(self, present: Callable[[Rows], T], runner: Runner | None = None, **settings: Any) -> None:
        """`present` turns rows into what the caller wants. By default, missing results are computed here."""
        try:
            self.settings = Settings(**{name: value for name, value in settings.items() if value is not None})
        except ValidationError as error:
            (name, *_), cause = error.errors()[0]["loc"], error.errors()[0]["msg"]
            raise UsageError(
                f"The setting ENTRELINHAS_{str(name).upper()} cannot be used. {cause}."
            ) from None
        self.present, self.runner = present, runner or RunNow()
        self._context = Context(self.settings, Database(self.settings))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the connection and the models. The embedded server stays up until `db_stop`."""
        self._context.close()

    def stop(self) -> None:
        """Have `work` or `serve`, running in another thread, return after the batch at hand."""
        self._context.stopping.set()

    def session(self) -> Session:
        return Session(self._context, self.runner)

    # Essays
    ingest_essays = command(loading.ingest_essays)
    grade = command(loading.grade)
    scores = command(results.scores)
    explain = command(results.explain)
    copies = command(results.copies)
    mark = change(teachers.mark)
    calibrate = change(teachers.calibrate)
    disagreements = command(teachers.disagreements)
    marks_list = command(marks.marks_list)
    marks_add = change(marks.marks_add)
    marks_dismiss = change(marks.marks_dismiss)
    marks_restore = change(marks.marks_restore)
    evaluate = command(evaluation.evaluate)
    report_essays = command(essay_reports.report_essays)
    report_model = command(essay_reports.report_model)

    # Books
    ingest_books = command(library.ingest_books)
    books_list = command(library.books_list)
    books_edit = change(library.books_edit)
    topic_add = change(topics.topic_add)
    topic_remove = change(topics.topic_remove)
    topic_prune = change(topics.topic_prune)
    topic_list = command(topics.topic_list)
    occurrences = command(senses.occurrences)
    topic_senses = command(senses.topic_senses)
    topic_exclude = change(senses.topic_exclude)
    topic_include = change(senses.topic_include)
    topic_suggest = change(senses.topic_suggest)
    mine = command(families.mine)
    patterns = command(families.patterns)
    members = command(families.members)
    slots = command(families.slots)
    label = change(labels.label)
    similar = command(neighbours.similar)
    embed_passages = command(neighbours.embed_passages)
    passages = command(neighbours.passages)
    concordance = command(close_reading.concordance)
    collocates = command(close_reading.collocates)
    compare = command(close_reading.compare)
    around = command(close_reading.around)
    distribution = command(distributions.distribution)
    keyness = command(distributions.keyness)
    books_cluster = command(distributions.books_cluster)
    statistics_books = command(statistics.statistics_books)
    statistics_pairs = command(statistics.statistics_pairs)
    statistics_groups = command(statistics.statistics_groups)
    analysis_save = change(analyses.analysis_save)
    analysis_remove = change(analyses.analysis_remove)
    analysis_list = command(analyses.analysis_list)
    analysis_show = command(analyses.analysis_show)
    analysis_export = command(analyses.analysis_export)
    report_patterns = command(book_reports.report_patterns)
    report_corpus = command(book_reports.report_corpus)
    export_projector = command(projector.export_projector)

    # The service
    work = command(workers.work)
    status = command(workers.status)
    retry = command(workers.retry)
    source_add = change(sources.source_add)
    source_remove = change(sources.source_remove)
    source_list = command(sources.source_list)
    serve = command(sources.serve)
    models = command(model_choice.models)
    models_upgrade = change(upgrades.models_upgrade)
    models_use = change(model_choice.models_use)
    models_activate = change(model_choice.models_activate)
    train_grader = command(training.train_grader)
    train_off_topic = command(training.train_off_topic)
    train_encoder = command(training.train_encoder)
    train_list = command(training.train_list)
    remove = change(removal.remove)
    export_table = command(exports.export_table)
    export_snapshot = command(exports.export_snapshot)
    sql = command(database.sql)
    db_stop = command(database.db_stop)
    db_backup = command(database.db_backup)
    db_restore = command(database.db_restore)
    db_url = method(database.db_url)
    db_reader = method(database.db_reader)
