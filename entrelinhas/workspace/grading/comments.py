"""What a teacher writes to a student, and the comments that she keeps to use again."""

from entrelinhas.errors import NotFoundError, UsageError
from entrelinhas.ingest.cleaning import clean_text
from entrelinhas.queries.essays.graded import graded_essay, marked_essay
from entrelinhas.queries.grading import comments
from entrelinhas.queries.grading.comments import Comment
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.brief import brief
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.essays.marks import locate
from entrelinhas.workspace.grading.grades import known_name
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
LONGEST_COMMENT, LONGEST_SAVED = 3000, 500


def comments_list(session: Session, essay_id: int) -> Rows:
    """Show the comments on an essay."""
    rows = Rows.of(Comment, graded_essay(session.connection, int(essay_id)).comments)
    return brief(rows, "comment_id passage text author", if_filled="passage author")


def comments_add(
    session: Session,
    essay_id: int,
    text: str,
    passage: str | None = None,
    start: int | None = None,
    author: str | None = None,
    save: bool = False,
) -> Rows:
    """Comment on a passage, or with none on the whole essay. `save` also keeps the comment to use again.

    `start` is the passage's offset, which is needed where it occurs more than once.
    """
    connection, essay_id, text = session.connection, int(essay_id), _checked(text, LONGEST_COMMENT)
    essay = marked_essay(connection, essay_id)
    if passage is None and start is not None:
        raise UsageError("Give the passage that starts there, with --passage.")
    span = (None, None) if passage is None else locate(essay.text, passage, start)
    # It would be offered for other students, and outlive this one's removal.
    if save and scalar(connection, SQL["names_student"], essay_id=essay_id, text=text):
        raise UsageError(Message("A comment with the student's name in it cannot be kept to use again."))
    with connection.transaction():
        name = known_name(connection, author or "") or None
        connection.execute(
            SQL["add"], {"essay_id": essay_id, "start": span[0], "end": span[1], "text": text, "author": name}
        )
        if save:
            comments_save(session, text, author)
    return comments_list(session, essay_id)


def comments_remove(session: Session, comment_id: int) -> Rows:
    """Take a comment away, and show the essay's others."""
    if (essay_id := scalar(session.connection, SQL["remove"], comment_id=int(comment_id))) is None:
        raise NotFoundError(Message("There is no comment {id}.", id=comment_id))
    return comments_list(session, essay_id)


def comments_saved(session: Session, author: str | None = None) -> Rows:
    """List the comments kept to use again: an author's own with everybody's, or all of them."""
    return comments.saved(session.connection, known_name(session.connection, author or "") or None)


def comments_save(session: Session, text: str, author: str | None = None) -> Rows:
    """Keep a comment to use again. One with no author is offered to everybody."""
    name = known_name(session.connection, author or "")
    session.connection.execute(SQL["save"], {"text": _checked(text, LONGEST_SAVED), "author": name})
    return comments_saved(session, author)


def comments_forget(session: Session, saved_comment_id: int) -> Rows:
    """Stop offering a kept comment. The essays that have it keep it."""
    if (author := scalar(session.connection, SQL["forget"], id=int(saved_comment_id))) is None:
        raise NotFoundError(Message("There is no comment {id}.", id=saved_comment_id))
    return comments_saved(session, author)


def _checked(text: str, longest: int) -> str:
    if not 0 < len(text := clean_text(text)) <= longest:
        raise UsageError(Message("Write a comment of up to {most} characters.", most=longest))
    return text
