"""Commands that measure the corpus and its pairs."""

from typing import Unpack

from entrelinhas.cli.books.topics import Topic
from entrelinhas.cli.commands import Where, Workspace, app, command, group
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.method import MethodOptions

statistics = group("Measure the corpus and its pairs.")
app.add_typer(statistics, name="statistics")


@command(statistics.command())
def books(workspace: Workspace, where: Where = None) -> Rows:
    """Count each book's sentences, words, subwords and split words."""
    return workspace.statistics_books(where)


@command(statistics.command())
def sentences(workspace: Workspace, where: Where = None) -> Rows:
    """Count the sentences that have each number of words, of verbs, of auxiliaries and of nouns."""
    return workspace.statistics_sentences(where)


@command(statistics.command())
def pairs(workspace: Workspace, topic: Topic = None, **options: Unpack[MethodOptions]) -> Rows:
    """Show how each measure is spread over all the pairs."""
    return workspace.statistics_pairs(topic, **options)


@command(statistics.command())
def groups(workspace: Workspace, topic: Topic = None, **options: Unpack[MethodOptions]) -> Rows:
    """Show each word group's pairs at the threshold, and their mean under each measure."""
    return workspace.statistics_groups(topic, **options)
