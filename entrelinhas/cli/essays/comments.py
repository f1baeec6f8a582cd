"""Commands for a teacher's comments."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.essays.options import EssayId
from entrelinhas.queries.rows import Rows

comments = group("Comment on an essay or a passage, and keep comments to use again.")
app.add_typer(comments, name="comments")

Comment = Annotated[str, typer.Argument(help="What the student will read.")]
Author = Annotated[str | None, typer.Option(help="The teacher's name.")]


@command(comments.command("list"))
def list_comments(workspace: Workspace, essay_id: EssayId) -> Rows:
    """Show the comments on an essay."""
    return workspace.comments_list(essay_id)


@command(comments.command())
def add(
    workspace: Workspace,
    essay_id: EssayId,
    text: Comment,
    passage: Annotated[
        str | None, typer.Option(help="The student's words. By default, the whole essay.")
    ] = None,
    start: Annotated[
        int | None, typer.Option(help="The passage's offset, if it occurs more than once.")
    ] = None,
    author: Author = None,
    save: Annotated[bool, typer.Option("--save", help="Also keep it to use again.")] = False,
) -> Rows:
    """Comment on a passage, or on the whole essay."""
    return workspace.comments_add(essay_id, text, passage, start, author, save)


@command(comments.command())
def remove(
    workspace: Workspace, comment_id: Annotated[int, typer.Argument(help="As `comments list` shows it.")]
) -> Rows:
    """Take a comment away."""
    return workspace.comments_remove(comment_id)


@command(comments.command())
def saved(workspace: Workspace, author: Author = None) -> Rows:
    """List the comments kept to use again."""
    return workspace.comments_saved(author)


@command(comments.command())
def save(workspace: Workspace, text: Comment, author: Author = None) -> Rows:
    """Keep a comment to use again. One with no author is offered to everybody."""
    return workspace.comments_save(text, author)


@command(comments.command())
def forget(
    workspace: Workspace,
    saved_comment_id: Annotated[int, typer.Argument(help="As `comments saved` shows it.")],
) -> Rows:
    """Stop offering a kept comment."""
    return workspace.comments_forget(saved_comment_id)
