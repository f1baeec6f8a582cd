"""Commands for characters and their speech."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Limit, Where, Workspace, app, command, group, parse_pairs
from entrelinhas.queries.rows import Rows

characters = group("List each book's characters, and correct them.", no_args_is_help=False)
speech = group("Show how much is direct speech and who speaks, and correct that.", no_args_is_help=False)
app.add_typer(characters, name="characters")
app.add_typer(speech, name="speech")

Character = Annotated[str, typer.Argument(help="A character's id, name or alias.")]
Characters = Annotated[list[str], typer.Argument(help="Each character's id, name or alias.")]
Book = Annotated[str | None, typer.Option(help="The book's id or title, where several have the name.")]
Name = Annotated[str | None, typer.Option(help="The name to show.")]


@command(characters.callback(invoke_without_command=True), preview=True)
def list_characters(
    workspace: Workspace,
    where: Where = None,
    attribute: Annotated[
        list[str] | None, typer.Option(help="Only those with this, as in gender=female. Repeatable.")
    ] = None,
    limit: Limit = None,
) -> Rows:
    """List each book's characters, and correct them."""
    return workspace.characters(where, attribute, limit)


@command(characters.command(), preview=True)
def mentions(workspace: Workspace, character: Character, where: Where = None, limit: Limit = None) -> Rows:
    """Show each mention of a character in its sentence."""
    return workspace.characters_mentions(character, where, limit)


@command(characters.command("edit"))
def edit_characters(
    workspace: Workspace,
    characters: Characters,
    attributes: Annotated[
        list[str] | None, typer.Option("--set", help="An attribute, as in enslaved=yes. Repeatable.")
    ] = None,
    name: Name = None,
    alias: Annotated[list[str] | None, typer.Option(help="Another form of the name. Repeatable.")] = None,
    book: Book = None,
) -> Rows:
    """Set attributes of characters, or give one a new name or more aliases."""
    changes = parse_pairs(attributes, "--set takes NAME=VALUE, as in --set enslaved=yes.")
    return workspace.characters_edit(characters, name, changes, alias, book)


@command(characters.command())
def merge(workspace: Workspace, characters: Characters, book: Book = None) -> Rows:
    """Make one character of several. The first keeps its name."""
    return workspace.characters_merge(characters, book)


@command(characters.command())
def split(
    workspace: Workspace,
    character: Character,
    aliases: Annotated[list[str] | None, typer.Argument(help="The aliases that are somebody else's.")] = None,
    name: Name = None,
    where: Where = None,
) -> Rows:
    """Make a new character of some of one's aliases, or of its mentions in some chapters."""
    return workspace.characters_split(character, aliases, name, where)


@command(characters.command())
def assign(
    workspace: Workspace,
    character: Character,
    word: Annotated[str, typer.Argument(help="A word that stands for the character, such as crioula.")],
    where: Where = None,
) -> Rows:
    """Count a word as a mention of a character, in all its book or in some chapters."""
    return workspace.characters_assign(character, word, where)


@command(characters.command())
def add(
    workspace: Workspace,
    name: Annotated[str, typer.Argument(help="As the book prints it, without a title.")],
    book: Annotated[str, typer.Option(help="The book's id or title.")],
) -> Rows:
    """Add a character that was missed or removed."""
    return workspace.characters_add(name, book)


@command(characters.command())
def remove(workspace: Workspace, characters: Characters, book: Book = None) -> Rows:
    """Remove what is no character, such as a place."""
    return workspace.characters_remove(characters, book)


@command(speech.callback(invoke_without_command=True))
def show_speech(workspace: Workspace, where: Where = None) -> Rows:
    """Show how much of each book is direct speech, and how often the text says who speaks."""
    return workspace.speech(where)


@command(speech.command("list"), preview=True)
def list_speeches(workspace: Workspace, where: Where = None, limit: Limit = None) -> Rows:
    """Show each speech with its speaker, and how that is known."""
    return workspace.speech_list(where, limit)


@command(speech.command("edit"))
def edit_speech(
    workspace: Workspace,
    sentences: Annotated[list[int], typer.Argument(help="The ids of sentences of one book.")],
    speaker: Annotated[str | None, typer.Option(help="The character who speaks there, or unknown.")] = None,
    narration: Annotated[bool, typer.Option("--narration", help="Nobody speaks there.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Take back a correction.")] = False,
) -> Rows:
    """Correct who speaks in some sentences, or whether anybody does."""
    return workspace.speech_edit(sentences, speaker, narration, reset)
