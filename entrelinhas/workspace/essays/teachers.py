"""Teachers' own grades, and the model's calibration to them."""

import logging
from collections.abc import Iterable

from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, TOP_LEVEL, TOP_TOTAL
from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.models import upgrades
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.essays.evaluation import have_scored
from entrelinhas.workspace.essays.names import find_collection, find_grader, find_grader_model
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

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
    """Fit the grades to the severity of the human ones, for one collection or for all."""
    from entrelinhas.workers.models import calibration, human_grades

    connection = session.connection
    collection, grader = find_collection(session, collection), find_grader(session, grader)
    if not reset:
        session.catch_up("grade")
    active = find_grader_model(session, None)
    earlier = [each.model_id for each in upgrades.shown_models(connection, "grader") if each != active]
    if reset:
        return Rows.one(
            changed=sum(calibration.reset(connection, id_, collection) for id_ in [active.model_id, *earlier])
        )
    labelled = human_grades.labelled(connection, GRADER, active.model_id, collection, grader)
    have_scored(session, active, [row.essay_id for row in labelled if not row.estimates])
    fit = calibration.fit(connection, active.model_id, collection, grader)
    changed = fit.changed
    for model_id in earlier:
        try:
            changed += calibration.fit(connection, model_id, collection, grader).changed
        except InputError:
            log.warning(
                "Too few of these essays were graded by model %d, so its grades stay as they are. "
                "`entrelinhas models upgrade` replaces them.", model_id,
            )  # fmt: skip
    return Rows.one(**fit._asdict() | {"changed": changed})
