"""What a teacher has before her while she grades one essay."""

from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.queries.essays.graded import GradedEssay, graded_essay
from entrelinhas.queries.grading import grades, kin
from entrelinhas.queries.grading.grades import GivenGrade
from entrelinhas.queries.grading.kin import Kin
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.grading.verdicts import GROUND_OF_RULE, GROUNDS
from entrelinhas.schema.database import Connection
from entrelinhas.workspace.grading.comments import comments_add
from entrelinhas.workspace.grading.grades import mark
from entrelinhas.workspace.grading.rewrites import Pair, pair
from entrelinhas.workspace.session import Session


class Desk(NamedTuple):
    essay: GradedEssay
    given: list[GivenGrade]
    """People's grades, unless she has yet to give hers in double grading."""
    replaced: list[GivenGrade]
    """Those of the text that this one replaced, until she has graded this one."""
    is_double: bool
    awaits: str | None
    is_blind: bool
    """Whether another grader's work is kept from her."""
    marks: Sequence[int | None]
    """What her form starts from, with `verdict`."""
    verdict: str | None
    kin: Kin
    with_draft: Pair | None


def desk(connection: Connection, essay_id: int, grader: str, language: str) -> Desk:
    essay, given = graded_essay(connection, essay_id), grades.given(connection, essay_id)
    is_double, awaits = grades.double_grading(connection, essay_id)
    starts = [each for each in given if each.grader == grader or not is_double]
    earlier = [] if starts else grades.of_replaced_text(connection, essay_id)
    replaced = [each for each in earlier if each.grader == grader or not is_double]
    starts_from = starts or [each for each in replaced if each.grader == grader]
    if is_blind := bool(awaits and not starts):
        given, essay = [], essay._replace(comments=[each for each in essay.comments if each.author == grader])
    related = kin.of_essay(connection, essay_id)
    return Desk(
        essay,
        given,
        replaced,
        is_double,
        awaits,
        is_blind,
        *((starts_from[-1].marks, starts_from[-1].verdict) if starts_from else _estimate(essay)),
        related,
        pair(connection, related.draft.draft_id, essay_id, language) if related.draft else None,
    )


def _estimate(essay: GradedEssay) -> tuple[Sequence[int | None], str | None]:
    if essay.score is None:
        return [None] * len(COMPETENCES), None
    rule = essay.score.annulled
    ground = rule if rule is None or rule in GROUNDS else GROUND_OF_RULE.get(rule, "other")
    return [getattr(essay.score, name) for name in COMPETENCES], ground


def confirm(
    session: Session, essay_id: int, marks: list[int], grader: str, verdict: str, comment: str, save: bool
) -> Rows:
    """Enters her grade and her comment on the whole essay: both, or neither."""
    with session.connection.transaction():
        final = mark(session, essay_id, marks, grader, verdict=verdict)
        if comment.strip():
            comments_add(session, essay_id, comment, author=grader, save=save)
    return final
