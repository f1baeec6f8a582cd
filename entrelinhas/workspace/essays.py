"""Loading and grading essays."""

from collections.abc import Iterable

from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries import essays
from entrelinhas.workspace.base import Base, File, T, listed, resolve, row_limit

DEFAULT_COLLECTION = "default"


class Essays(Base[T]):
    def ingest_essays(
        self,
        paths: File | Iterable[File],
        prompts: File | None = None,
        prompt: str | None = None,
        collection: str = DEFAULT_COLLECTION,
    ) -> T:
        """Load essays from files or folders, with a file of prompts or one theme for all."""
        return self._present(self._loaded(self._ingest_essays(paths, prompts, prompt, collection)))

    def grade(
        self,
        paths: File | Iterable[File],
        prompts: File | None = None,
        prompt: str | None = None,
        collection: str = DEFAULT_COLLECTION,
    ) -> T:
        """Load essays, grade them, and show their scores."""
        outcome = self._ingest_essays(paths, prompts, prompt, collection)
        self._loaded(outcome)
        if outcome.ids:
            self._catch_up("grade", only=outcome.ids)
        return self._present(essays.scores(self._connection, None, outcome.ids, None))

    def scores(self, collection: str | None = None, limit: int | None = None) -> T:
        """Show each essay's scores."""
        collection = collection and resolve(collection, essays.collections(self._connection), "collection")
        self._note_backlog("grade")
        return self._present(essays.scores(self._connection, collection, None, row_limit(limit)))

    def _ingest_essays(
        self, paths: File | Iterable[File], prompts: File | None, prompt: str | None, collection: str
    ) -> Outcome:
        from entrelinhas.ingest.essays import ingest_essays

        return ingest_essays(self._connection, listed(paths), prompts, prompt, collection)
