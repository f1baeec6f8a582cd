"""Close reading: concordances, collocates, and words against words."""

from dataclasses import replace
from typing import Any

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
BRIEF_LINE = ["before", "form", "after", "book", "chapter", "sentence_id"]


def concordance(connection: Connection, **parameters: Any) -> Rows:
    is_simple = parameters["scope"] is None and " " not in (parameters["word"] or "")
    if parameters["limit"] and parameters["sort"] == "position" and is_simple:
        parameters["book_ids"] = scalar(connection, SQL["first_books"], **parameters) or []
    rows = fetch(connection, SQL["concordance"], **parameters)
    return replace(rows, brief=BRIEF_LINE)


def likelier_lemma(connection: Connection, lemma: str) -> str | None:
    """Where what was given as a lemma is mostly a form of another, that other."""
    other: str | None = scalar(connection, SQL["likelier_lemma"], lemma=lemma)
    return other


def collocates(connection: Connection, **parameters: object) -> Rows:
    return fetch(connection, SQL["topic_collocates" if "topic" in parameters else "collocates"], **parameters)


def word_matrix(connection: Connection, sentence_id: int, other_sentence_id: int) -> Rows:
    """A row for each word of the first sentence, and a column for each word of the second."""
    found = connection.execute(
        SQL["word_matrix"], {"first": sentence_id, "second": other_sentence_id}
    ).fetchall()
    others = [f"{position}:{form}" for position, form in enumerate(found[0].other_forms)] if found else []
    return Rows(["position", "word", *others], [(row.position, row.form, *row.similarities) for row in found])


def around_target(connection: Connection, occurrence_id: int) -> Rows:
    return fetch(connection, SQL["around_target"], occurrence_id=occurrence_id)


def sentence_of(connection: Connection, occurrence_id: int) -> int | None:
    sentence_id: int | None = scalar(connection, SQL["sentence_of"], occurrence_id=occurrence_id)
    return sentence_id


def sample_sentences(connection: Connection, mining_id: int) -> list[int]:
    return [id_ for (id_,) in connection.execute(SQL["sample_sentences"], {"mining_id": mining_id})]
