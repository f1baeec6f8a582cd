"""Files for the Embedding Projector."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.base import File, T, listed
from entrelinhas.workspace.method import Method, MethodOptions
from entrelinhas.workspace.reading import Reading


class Projector(Reading[T]):
    def export_projector(
        self,
        output: File,
        topic: str | None = None,
        *,
        sentences: int | Iterable[int] | None = None,
        language: Language = "pt",
        **options: Unpack[MethodOptions],
    ) -> T:
        """Write a unit's vectors and labels, or those of some `sentences`' words, for the Projector."""
        from entrelinhas.queries import projector
        from entrelinhas.reports.projector import write_projector

        method = Method(**options)
        if not listed(sentences):
            mining = self._mining(self._topic(topic), method)
            vectors, labels = projector.labelled_items(self._connection, mining.mining_id)
        elif method == Method():
            vectors, labels = projector.labelled_words(
                self._connection, self._with_word_vectors(listed(sentences))
            )
        else:
            raise UsageError(
                "--sentence exports words from the default layer, and takes no option of the method."
            )
        if not labels.values:
            raise InputError("There are no vectors of this unit and size to export.")
        write_projector(Path(output), vectors, labels, language)
        return self._present(Rows.one(folder=str(output), vectors=len(vectors), dimensions=vectors.shape[1]))
