"""Commands for close reading."""

from typing import Annotated

import typer

from entrelinhas.cli.books.topics import Group, TopicOption
from entrelinhas.cli.commands import Limit, Where, Workspace, app, command
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.reading.concordance import Order, Side

Word = Annotated[str | None, typer.Argument(help="A word or a phrase. * stands for any letters.")]
Lemma = Annotated[str | None, typer.Option(help="Only words with this lemma.")]
Pos = Annotated[str | None, typer.Option(help="Only this part of speech, such as NOUN.")]
Sort = Annotated[Order, typer.Option(help="By place in the books, or by the neighbouring words.")]
Width = Annotated[int, typer.Option(help="Characters of context on each side.")]


@command(app.command(), preview=True)
def concordance(
    workspace: Workspace,
    word: Word = None,
    lemma: Lemma = None,
    pos: Pos = None,
    sort: Sort = "position",
    width: Width = 40,
    where: Where = None,
    limit: Limit = None,
) -> Rows:
    """Show every use of a word, a phrase or a lemma."""
    return workspace.concordance(word, lemma=lemma, pos=pos, sort=sort, width=width, where=where, limit=limit)


@command(app.command(), preview=True)
def collocates(
    workspace: Workspace,
    word: Word = None,
    lemma: Lemma = None,
    pos: Pos = None,
    topic: TopicOption = None,
    group: Group = None,
    span: Annotated[int, typer.Option(help="Tokens on each side.")] = 4,
    side: Annotated[Side, typer.Option(help="The side on which to look.")] = "both",
    function_words: Annotated[
        bool, typer.Option("--function-words", help="Show articles, prepositions and the like too.")
    ] = False,
    collocate_pos: Annotated[str | None, typer.Option(help="Only collocates of this part of speech.")] = None,
    where: Where = None,
    limit: Limit = None,
) -> Rows:
    """Rank the lemmas near a word, or near a topic's occurrences, by logDice."""
    return workspace.collocates(
        word, lemma=lemma, pos=pos, topic=topic, group=group, span=span, side=side,
        function_words=function_words, collocate_pos=collocate_pos, where=where, limit=limit,
    )  # fmt: skip


@command(app.command())
def compare(
    workspace: Workspace,
    sentence_id: Annotated[int, typer.Argument(help="The sentence whose words are the rows.")],
    other_sentence_id: Annotated[
        int | None, typer.Argument(help="The one whose words are the columns.")
    ] = None,
) -> Rows:
    """Show the word-by-word similarity matrix of two sentences."""
    return workspace.compare(sentence_id, other_sentence_id)


@command(app.command())
def around(workspace: Workspace, occurrence_id: Annotated[int, typer.Argument(help="The target.")]) -> Rows:
    """Show how similar each word of an occurrence's sentence is to the target."""
    return workspace.around(occurrence_id)
