"""The reports on essays and on the model that grades them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import essays
from entrelinhas.reports import Language
from entrelinhas.workers import models
from entrelinhas.workspace.base import File, T, resolve
from entrelinhas.workspace.exports import Exports
from entrelinhas.workspace.graders import Graders
from entrelinhas.workspace.removal import Removal

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures

MOST_SHEETS = 2000


class EssayReports(Graders[T], Removal[T], Exports[T]):
    def report_essays(
        self,
        output: File,
        collection: str | None = None,
        class_name: str | None = None,
        student: str | None = None,
        sheets: bool = False,
        pseudonyms: bool = False,
        language: Language = "pt",
    ) -> T:
        """Write the report on the essays or, with `sheets`, a page for each essay of a class or a student."""
        self._note_backlog("grade")
        with self._essay_figures(collection, class_name, student, pseudonyms) as figures:
            if sheets:
                return self._report(output, "sheets", language, sheets=self._sheets(figures, language))
            return self._report(output, "essays", language, figures=figures)

    def report_model(
        self,
        output: File,
        model: int | None = None,
        collection: str | None = None,
        grader: str | None = None,
        by: str | None = None,
        unseen: bool = False,
        language: Language = "pt",
    ) -> T:
        """Write all that `evaluate` computes, with training curves, confusion matrices and perplexities."""
        with self._model_figures(model, collection, grader, by, unseen) as figures:
            return self._report(output, "model", language, figures=figures)

    @contextmanager
    def _essay_figures(
        self, collection: str | None, class_name: str | None, student: str | None, pseudonyms: bool
    ) -> Iterator["Figures"]:
        chosen = {
            "collection": self._collection(collection),
            "class_name": resolve(class_name, essays.classes(self._connection), "class")
            if class_name
            else None,
            "student_id": int(self._student(student)) if student else None,
        }
        with self._figures("essays", pseudonyms, **chosen) as figures:
            yield figures

    def _sheets(self, figures: "Figures", language: str) -> list[dict[str, Any]]:
        from entrelinhas.reports.sheet import sheet

        chosen = figures.parameters
        if not chosen["class_name"] and not chosen["student_id"]:
            raise UsageError(
                "Sheets are for one class or one student. Pass --class or --student.",
                "As fichas são de uma turma ou de um estudante. Escolha qual.",
            )
        grades = {row["essay_id"]: row for row in figures["essay_grades"]}
        if len(grades) > MOST_SHEETS:
            raise InputError(
                f"That would be {len(grades):,} sheets, and the limit is {MOST_SHEETS:,}. "
                "Narrow it with --collection or --student.",
                f"Seriam {len(grades)} fichas, e o limite é {MOST_SHEETS}. Escolha um estudante.",
            )
        chosen["essay_ids"] = list(grades)
        return [
            sheet(essays.essay(self._connection, row["essay_id"])._replace(text=row["text"]), language)
            | {"essay": grades[row["essay_id"]] | row, "models": figures["sources_used"]}
            for row in figures["sheets"]
        ]

    @contextmanager
    def _model_figures(
        self, model: int | None, collection: str | None, grader: str | None, by: str | None, unseen: bool
    ) -> Iterator["Figures"]:
        import pyarrow

        chosen = {"collection": self._collection(collection), "grader": self._grader(grader)}
        # Scoring what is missing writes, so it comes before the snapshot.
        compared, measures = self._evaluate(model, collection, grader, by, None, unseen)
        with self._figures("model", **chosen, by=by, unseen=unseen) as figures:
            figures.parameters["model_id"] = model or models.active(self._connection, "grader").model_id
            numbered = [record | {"number": at} for at, record in enumerate(measures.records())]
            figures.snapshot.add("evaluation", pyarrow.Table.from_pylist(numbered))
            figures.snapshot.add(
                "comparisons", pyarrow.Table.from_pylist([row._asdict() for row in compared])
            )
            yield figures
