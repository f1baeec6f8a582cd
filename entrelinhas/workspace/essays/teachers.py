"""Teachers' own grades, and the model's calibration to them."""

from collections.abc import Iterable

from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, TOP_LEVEL, TOP_TOTAL
from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.models import registry
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.essays.names import find_collection, find_grader
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def mark(
    session: Session, essay_id: int, grades: int | Iterable[int], grader: str, off_topic: bool = False
) -> Rows:
    """Enter a person's grade: five competences, or the total alone. It becomes the final grade."""
    marks, name = listed(grades), clean_line(grader)
    if len(marks) == 1 and marks[0] in range(TOP_TOTAL + 1):
        competences: list[int | None] = [None] * len(COMPETENCES)
    elif len(marks) == len(COMPETENCES) and all(mark in range(0, TOP_LEVEL + 1, STEP // 2) for mark in marks):
        competences = [int(mark) for mark in marks]
    else:
        raise UsageError(
            Message(
                "Give five competences from 0 to 200 in steps of 20, as in 160 120 120 160 80, or one total "
                "from 0 to 1000."
            )
        )
    if name in ("", "model"):
        raise UsageError(Message('Give the name of the person who graded it, as in --grader "Ana".'))
    essay_id = int(essay_id)
    essays.essay(session.connection, essay_id)
    session.connection.execute(SQL["mark"], [essay_id, name, *competences, int(sum(marks)), off_topic])
    return essays.final_grade(session.connection, essay_id)


def disagreements(session: Session, collection: str | None = None) -> Rows:
    """List the pairs of grades, the model's included, that disagree by INEP's rule."""
    return essays.disagreements(session.connection, find_collection(session, collection))


def calibrate(
    session: Session, collection: str | None = None, grader: str | None = None, reset: bool = False
) -> Rows:
    """Fit the active model to the severity of the human grades, for one collection or for all."""
    import numpy as np

    from entrelinhas.analysis.essays.estimate.levels import fit_scale
    from entrelinhas.analysis.essays.training.plan import GRADER
    from entrelinhas.workers.models import calibration, human_grades

    connection, collection, grader = (
        session.connection,
        find_collection(session, collection),
        find_grader(session, grader),
    )
    if reset:
        model_id = registry.active(connection, "grader").model_id
        return Rows.one(changed=calibration.replace(connection, model_id, collection, None, 0))
    session.catch_up("grade")
    model_id = registry.active(connection, "grader").model_id
    rows = [
        row
        for row in human_grades.labelled(connection, GRADER, model_id, collection, grader)
        if row.estimates
    ]
    estimates, human = (
        np.array([row.estimates for row in rows]),
        np.array([human_grades.marks_of(row) for row in rows]),
    )
    scale = fit_scale(estimates, human)
    before = np.array([row.total for row in rows]) - human.sum(1)
    after = np.array([scale.grade(each).total for each in estimates]) - human.sum(1)
    return Rows.one(
        essays=len(rows),
        bias_before=float(before.mean()),
        bias_after=float(after.mean()),
        mean_error_before=float(np.abs(before).mean()),
        mean_error_after=float(np.abs(after).mean()),
        changed=calibration.replace(connection, model_id, collection, scale, len(rows)),
    )
