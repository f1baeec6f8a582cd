"""Commands for topics."""

from pathlib import Path
from typing import Annotated

import typer

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.cli.commands import Limit, Where, Workspace, app, command, group
from entrelinhas.queries.rows import Rows

topics = group("Define topics, and look at their words.")
app.add_typer(topics, name="topic")

Name = Annotated[str, typer.Argument(help="The topic's name.")]
Topic = Annotated[str | None, typer.Argument(help="The topic; it may be left out where there is one.")]
TopicOption = Annotated[str | None, typer.Option(help="The topic; it may be left out where there is one.")]
Group = Annotated[str | None, typer.Option(help="Only this group of target words.")]
Senses = Annotated[list[str] | None, typer.Option(help="A sense, as in senhor:2. Repeatable.")]
Occurrences = Annotated[list[int] | None, typer.Option(help="An occurrence's id. Repeatable.")]
Uses = Annotated[
    list[str] | None,
    typer.Option(help="person, address, name, colour or other; senhor:address for one group. Repeatable."),
]
AllUses = Annotated[bool, typer.Option("--all-uses", help="Count every use of the words, as Dias does.")]


@command(topics.command())
def add(
    workspace: Workspace,
    name: Name,
    groups: Annotated[
        list[str] | None,
        typer.Argument(
            help="GROUP=word,lemma:word,a phrase,word/NOUN,character:NAME,character:ATTRIBUTE=VALUE"
        ),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="A text file with one group per line.")] = None,
    lemmas: Annotated[bool, typer.Option("--lemmas", help="Also find each word's inflections.")] = False,
    pos: Annotated[str | None, typer.Option(help="Match only this part of speech, such as NOUN.")] = None,
    all_uses: AllUses = False,
) -> Rows:
    """Define a topic, or add words to one. `escravidao` alone takes the built-in groups, as persons."""
    return workspace.topic_add(name, groups, file, lemmas, pos, all_uses)


@command(topics.command())
def remove(
    workspace: Workspace,
    name: Name,
    groups: Annotated[list[str] | None, typer.Argument(help="Only this GROUP, or GROUP=word,word.")] = None,
) -> Rows:
    """Remove a topic, or some of its groups or words."""
    return workspace.topic_remove(name, groups)


@command(topics.command("list"))
def list_topics(
    workspace: Workspace, name: Annotated[str | None, typer.Argument(help="Only this topic.")] = None
) -> Rows:
    """List each topic's groups, with their words and counts."""
    return workspace.topic_list(name)


@command(topics.command())
def prune(workspace: Workspace, topic: Topic = None) -> Rows:
    """Delete what was computed for settings other than the default, and for idle encoders."""
    return workspace.topic_prune(topic)


@command(topics.command())
def suggest(workspace: Workspace, topic: Topic = None, group: Group = None, limit: Limit = None) -> Rows:
    """Propose words that the corpus uses as it uses the targets."""
    return workspace.topic_suggest(topic, group, limit)


@command(topics.command())
def uses(workspace: Workspace, topic: Topic = None, group: Group = None) -> Rows:
    """Show how each group's words are used, and which uses are left out."""
    return workspace.topic_uses(topic, group)


@command(topics.command())
def senses(workspace: Workspace, topic: Topic = None, group: Group = None) -> Rows:
    """Show the senses into which each group's occurrences fall."""
    return workspace.topic_senses(topic, group)


@command(topics.command())
def split(
    workspace: Workspace,
    group: Annotated[str, typer.Argument(help="A group of target words.")],
    into: Annotated[int, typer.Option(help="How many senses; 0 to keep only distinct ones.")],
    topic: TopicOption = None,
) -> Rows:
    """Cut a group's commonest use into more senses than were found."""
    return workspace.topic_split(group, into, topic)


@command(topics.command())
def exclude(
    workspace: Workspace,
    topic: Topic = None,
    sense: Senses = None,
    occurrence: Occurrences = None,
    use: Uses = None,
) -> Rows:
    """Leave uses, senses or occurrences out of every count."""
    return workspace.topic_exclude(topic, sense, occurrence, use)


@command(topics.command())
def include(
    workspace: Workspace,
    topic: Topic = None,
    sense: Senses = None,
    occurrence: Occurrences = None,
    use: Uses = None,
) -> Rows:
    """Count uses, senses or occurrences again."""
    return workspace.topic_include(topic, sense, occurrence, use)


@command(app.command(), preview=True)
def occurrences(
    workspace: Workspace,
    topic: Topic = None,
    group: Group = None,
    sense: Annotated[str | None, typer.Option(help="Only this sense, as in senhor:2.")] = None,
    use: Annotated[Use | None, typer.Option(help="Only this use.")] = None,
    where: Where = None,
    limit: Limit = None,
) -> Rows:
    """Show a topic's occurrences in context."""
    return workspace.occurrences(topic, group=group, sense=sense, use=use, where=where, limit=limit)


@command(topics.command())
def rename(
    workspace: Workspace, name: Name, new_name: Annotated[str, typer.Argument(help="Its new name.")]
) -> Rows:
    """Give a topic another name."""
    return workspace.topic_rename(name, new_name)
