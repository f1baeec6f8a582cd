"""Teachers' own grades, and the model's calibration to them."""

from collections.abc import Iterable

from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, TOP_LEVEL, TOP_TOTAL
from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import models
from entrelinhas.workspace.base import T, listed, resolve
from entrelinhas.workspace.essays import Essays

SQL = Statements(__file__)


class Teachers(Essays[T]):
    def mark(self, essay_id: int, grades: int | Iterable[int], grader: str, off_topic: bool = False) -> T:
        """Enter a person's grade: five competences, or the total alone. It becomes the final grade."""
        marks, name = listed(grades), clean_line(grader)
        if len(marks) == 1 and marks[0] in range(TOP_TOTAL + 1):
            competences: list[int | None] = [None] * len(COMPETENCES)
        elif len(marks) == len(COMPETENCES) and all(
            mark in range(0, TOP_LEVEL + 1, STEP // 2) for mark in marks
        ):
            competences = [int(mark) for mark in marks]
        else:
            raise UsageError(
                "Give five competences from 0 to 200 in steps of 20, as in 160 120 120 160 80, "
                "or one total from 0 to 1000.",
                "Dê a cada uma das cinco competências uma nota de 0 a 200, de 20 em 20.",
            )
        if name in ("", "model"):
            raise UsageError(
                'Give the name of the person who graded it, as in --grader "Ana".',
                "Escreva o nome de quem corrigiu.",
            )
        essay_id = int(essay_id)
        essays.essay(self._connection, essay_id)
        self._connection.execute(SQL["mark"], [essay_id, name, *competences, int(sum(marks)), off_topic])
        return self._present(essays.final_grade(self._connection, essay_id))

    def disagreements(self, collection: str | None = None) -> T:
        """List the pairs of grades, the model's included, that disagree by INEP's rule."""
        return self._present(essays.disagreements(self._connection, self._collection(collection)))

    def calibrate(self, collection: str | None = None, grader: str | None = None, reset: bool = False) -> T:
        """Fit the active model to the severity of the human grades, for one collection or for all."""
        import numpy as np

        from entrelinhas.analysis.essays.estimate.levels import fit_scale
        from entrelinhas.analysis.essays.training.plan import GRADER
        from entrelinhas.workers import calibration, labels

        connection, collection, grader = self._connection, self._collection(collection), self._grader(grader)
        if reset:
            model_id = models.active(connection, "grader").model_id
            return self._present(
                Rows.one(changed=calibration.replace(connection, model_id, collection, None, 0))
            )
        self._catch_up("grade")
        model_id = models.active(connection, "grader").model_id
        rows = [
            row for row in labels.labelled(connection, GRADER, model_id, collection, grader) if row.estimates
        ]
        estimates, human = (
            np.array([row.estimates for row in rows]),
            np.array([labels.marks_of(row) for row in rows]),
        )
        scale = fit_scale(estimates, human)
        before = np.array([row.total for row in rows]) - human.sum(1)
        after = np.array([scale.grade(each).total for each in estimates]) - human.sum(1)
        summary = Rows.one(
            essays=len(rows),
            bias_before=float(before.mean()),
            bias_after=float(after.mean()),
            mean_error_before=float(np.abs(before).mean()),
            mean_error_after=float(np.abs(after).mean()),
            changed=calibration.replace(connection, model_id, collection, scale, len(rows)),
        )
        return self._present(summary)

    def _grader(self, name: str | None) -> str | None:
        return resolve(name, essays.graders(self._connection), "grader") if name else None
