"""Loading and grading essays."""

from collections.abc import Iterable, Mapping
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries import essays
from entrelinhas.reports import explanation
from entrelinhas.workspace.base import Base, File, T, listed, resolve, row_limit

DEFAULT_COLLECTION = "default"


class Essays(Base[T]):
    def ingest_essays(
        self,
        paths: File | Iterable[File],
        prompts: File | None = None,
        prompt: str | None = None,
        collection: str = DEFAULT_COLLECTION,
        columns: Mapping[str, str] | None = None,
        path_pattern: str | None = None,
        force: bool = False,
    ) -> T:
        """Load essays from files or folders, with a file of prompts or one theme for all."""
        outcome = self._ingest_essays(paths, collection, prompts, prompt, columns or {}, path_pattern, force)
        return self._present(self._loaded(outcome))

    def grade(
        self,
        paths: File | Iterable[File],
        prompts: File | None = None,
        prompt: str | None = None,
        collection: str = DEFAULT_COLLECTION,
        columns: Mapping[str, str] | None = None,
        path_pattern: str | None = None,
    ) -> T:
        """Load essays, grade them, and show their scores."""
        outcome = self._ingest_essays(paths, collection, prompts, prompt, columns or {}, path_pattern)
        self._loaded(outcome)
        if outcome.ids:
            self._catch_up("grade", only=outcome.ids)
        return self._present(essays.scores(self._connection, essay_ids=outcome.ids))

    def scores(self, collection: str | None = None, limit: int | None = None, review: bool = False) -> T:
        """Show each essay's scores. With `review`, only the essays that a teacher should look at."""
        collection = self._collection(collection)
        self._note_backlog("grade")
        return self._present(essays.scores(self._connection, collection, None, row_limit(limit), review))

    def explain(self, essay_id: int, language: str = "pt") -> T:
        """Show what was measured in one essay, in Portuguese (pt) or English (en)."""
        language = resolve(language, explanation.LANGUAGES, "language")
        score = essays.essay(self._connection, int(essay_id))
        if score.prompt_id is None:
            raise InputError(f"Essay {essay_id} has no prompt yet. Load it again with --prompts or --prompt.")
        if score.model_id is None:
            raise InputError(
                f"Essay {essay_id} has not been graded by the active model. Run `entrelinhas work`."
            )
        return self._present(explanation.explain(score, language))

    def copies(self, collection: str | None = None) -> T:
        """List the pairs of essays that share much of their wording."""
        self._note_backlog("grade")
        return self._present(essays.copies(self._connection, self._collection(collection)))

    def _collection(self, name: str | None) -> str | None:
        return resolve(name, essays.collections(self._connection), "collection") if name else None

    def _ingest_essays(self, paths: File | Iterable[File], *options: Any) -> Outcome:
        from entrelinhas.ingest.essays.loader import EssayLoader

        outcome = EssayLoader(*options).load(self._connection, listed(paths))
        if not (outcome.ids or outcome.problems or outcome.removed):
            outcome.problems.append("No essay was found in what was given.")
        return outcome
