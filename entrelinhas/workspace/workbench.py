"""The workspace as the pages and the JSON API use it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from entrelinhas.queries import books, essays, marks, workbench
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection
from entrelinhas.settings import Settings
from entrelinhas.workspace.books import jobs, topics
from entrelinhas.workspace.books import reports as book_reports
from entrelinhas.workspace.essays import loading
from entrelinhas.workspace.essays import reports as essay_reports
from entrelinhas.workspace.facade import P, R, Workspace, method
from entrelinhas.workspace.service import upgrades, work
from entrelinhas.workspace.session import LeaveToWorkers


def lookup(query: Callable[Concatenate[Connection, P], R]) -> Callable[Concatenate[Workspace[Any], P], R]:
    @wraps(query)
    def call(workspace: Workspace[Any], /, *arguments: P.args, **options: P.kwargs) -> R:
        return query(workspace.session().connection, *arguments, **options)

    return call


class Workbench(Workspace[Rows]):
    """It leaves all work to the workers. Besides the commands, it has the parts that pages are made of."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(lambda rows: rows, LeaveToWorkers(), **settings.model_dump())

    def wait_for_work(self, seconds: float) -> None:
        """For a download, which has no page on which to show progress."""
        self.runner = LeaveToWorkers(seconds)

    counts = lookup(workbench.counts)
    state = lookup(workbench.state)
    stages = lookup(work.stage_counts)
    standing = lookup(upgrades.standing)
    standings = lookup(upgrades.standings)

    load_essays = method(loading.load_essays)
    essay_list = lookup(workbench.essay_list)
    essay = lookup(workbench.essay)
    scored_essay = lookup(essays.essay)
    dismissed_marks = lookup(marks.dismissed)
    is_ruled_off_topic = lookup(workbench.is_ruled_off_topic)
    classes = lookup(essays.classes)
    recent_prompts = lookup(workbench.recent_prompts)
    essay_figures = method(essay_reports.essay_figures)
    model_figures = method(essay_reports.model_figures)

    facets = lookup(books.facets)
    find_topic = method(topics.find_topic)
    find_pattern = method(jobs.find_pattern)
    ready_mining = method(jobs.ready_mining)
    default_graphs = lookup(workbench.default_graphs)
    family = lookup(workbench.family)
    passage = lookup(workbench.passage)
    corpus_figures = method(book_reports.corpus_figures)
    pattern_figures = method(book_reports.pattern_figures)
    chosen_sides = method(book_reports.chosen_sides)
    word_pairs = method(book_reports.word_pairs)
    item_map = method(book_reports.item_map)
    map_values = method(book_reports.map_values)
