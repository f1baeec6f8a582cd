"""What the grader found in essays."""

from entrelinhas.errors import InputError
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import explanation
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.essays.names import find_collection
from entrelinhas.workspace.session import Session


def explain(session: Session, essay_id: int, language: str = "pt", technical: bool = False) -> Rows:
    """Show one essay's reasons and errors, in Portuguese (pt) or English (en). `technical` adds measures."""
    language = resolve(language, explanation.LANGUAGES, "language")
    essay = essays.essay(session.connection, int(essay_id))
    if essay.prompt_id is None:
        raise InputError(f"Essay {essay_id} has no prompt yet. Load it again with --prompts or --prompt.")
    if essay.score is None:
        raise InputError(f"Essay {essay_id} has not been graded yet. Run `entrelinhas work`.")
    return explanation.explain(essay, essay.score, language, technical)


def copies(session: Session, collection: str | None = None) -> Rows:
    """List the pairs of essays that share much of their wording."""
    session.note_backlog("grade")
    return essays.copies(session.connection, find_collection(session, collection))
