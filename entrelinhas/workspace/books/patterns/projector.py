"""Files for the Embedding Projector."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.books.jobs import ready_mining
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.reading.word_vectors import with_word_vectors
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.session import Session


def export_projector(
    session: Session,
    output: File,
    topic: str | None = None,
    *,
    sentences: int | Iterable[int] | None = None,
    language: Language = "pt",
    **options: Unpack[MethodOptions],
) -> Rows:
    """Write a unit's vectors and labels, or those of some `sentences`' words, for the Projector."""
    from entrelinhas.queries.books import projector
    from entrelinhas.reports.books.projector import write_projector

    method = Method(**options)
    if not listed(sentences):
        mining = ready_mining(session, find_topic(session, topic), method)
        vectors, labels = projector.labelled_items(session.connection, mining.mining_id)
    elif method == Method():
        vectors, labels = projector.labelled_words(
            session.connection, with_word_vectors(session, listed(sentences))
        )
    else:
        raise UsageError(
            "--sentence exports words from the default layer, and takes no option of the method."
        )
    if not labels.values:
        raise InputError("There are no vectors of this unit and size to export.")
    write_projector(Path(output).expanduser(), vectors, labels, language)
    return Rows.one(folder=str(output), vectors=len(vectors), dimensions=vectors.shape[1])
