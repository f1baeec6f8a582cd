"""Commands for books."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Where, Workspace, app, command, group, ingest, parse_pairs
from entrelinhas.queries.rows import Rows

books = group("List, correct and group the books.")
app.add_typer(books, name="books")

Paths = Annotated[list[str], typer.Argument(help="Files, folders, zip archives or URLs of books.")]
Metadata = Annotated[
    str | None, typer.Option(help="A table with the columns file, title, author, year, movement.")
]
Book = Annotated[str, typer.Argument(help="Its id or title.")]
Title = Annotated[str | None, typer.Option(help="The book's title.")]
Author = Annotated[str | None, typer.Option(help="Its author.")]
Year = Annotated[int | None, typer.Option(help="The year of its first publication.")]
Movement = Annotated[str | None, typer.Option(help="Its literary movement.")]


@command(ingest.command("books"))
def ingest_books(
    workspace: Workspace,
    paths: Paths,
    metadata: Metadata = None,
    title: Title = None,
    author: Author = None,
    year: Year = None,
    movement: Movement = None,
    force: Annotated[
        bool, typer.Option("--force", help="Load even a removed book, or a second edition.")
    ] = False,
) -> Rows:
    """Load books."""
    return workspace.ingest_books(paths, metadata, title, author, year, movement, force)


@command(books.command("list"))
def list_books(workspace: Workspace, where: Where = None) -> Rows:
    """List the books."""
    return workspace.books_list(where)


@command(books.command())
def edit(
    workspace: Workspace,
    book: Book,
    title: Title = None,
    author: Author = None,
    year: Annotated[str | None, typer.Option(help="The year of its first publication.")] = None,
    movement: Movement = None,
    columns: Annotated[
        list[str] | None, typer.Option("--set", help="Any other COLUMN=VALUE. Repeatable.")
    ] = None,
) -> Rows:
    """Correct a book's metadata. An empty value makes a field unknown."""
    metadata = parse_pairs(columns, "--set takes COLUMN=VALUE, as in --set country=BR.")
    return workspace.books_edit(book, title, author, year, movement, metadata)


@command(books.command())
def chapters(
    workspace: Workspace,
    book: Book,
    reset: Annotated[bool, typer.Option("--reset", help="First undo every correction of them.")] = False,
) -> Rows:
    """List a book's chapters."""
    return workspace.books_chapters_reset(book) if reset else workspace.books_chapters(book)


@command(books.command("chapter"))
def correct_chapter(
    workspace: Workspace,
    book: Book,
    number: Annotated[int | None, typer.Argument(help="The chapter's number in `books chapters`.")] = None,
    starts: Annotated[
        str | None, typer.Option(help="Some words of the sentence at which a missed chapter begins.")
    ] = None,
    chapter: Annotated[str | None, typer.Option(help="Its heading; empty for none.")] = None,
    part: Annotated[str | None, typer.Option(help="Its part, which runs on to the next one.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Join it to the chapter before.")] = False,
) -> Rows:
    """Correct, add or join a chapter. Corrections outlive tagging the book again."""
    return workspace.books_chapter(book, number, starts=starts, chapter=chapter, part=part, merge=merge)
