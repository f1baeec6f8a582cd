"""What the grader found in essays."""

from entrelinhas.errors import InputError
from entrelinhas.queries.essays.graded import graded_essay
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays import explanation
from entrelinhas.reports.essays.wording import LANGUAGES
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.session import Session


def explain(session: Session, essay_id: int, language: str = "pt", technical: bool = False) -> Rows:
    """Show one essay's reasons and errors, in Portuguese (pt) or English (en). `technical` adds measures."""
    language = resolve(language, LANGUAGES, "language")
    essay = graded_essay(session.connection, int(essay_id))
    if essay.prompt_id is None:
        raise InputError(f"Essay {essay_id} has no prompt yet. Load it again with --prompts or --prompt.")
    if essay.score is None:
        raise InputError(f"Essay {essay_id} has not been graded yet. Run `entrelinhas work`.")
    return explanation.explain(essay, essay.score, language, technical)
