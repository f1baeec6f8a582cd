"""The keywords of two subcorpora, each with the query that finds it."""

from typing import NamedTuple

from entrelinhas.analysis.patterns.families.templates import quoted
from entrelinhas.workspace.books.reading.keywords import keywords
from entrelinhas.workspace.session import Session


class Keyword(NamedTuple):
    phrase: str
    focus_count: int
    reference_count: int
    focus_per_10k: float
    reference_per_10k: float
    log_likelihood: float
    log_ratio: float
    query: str

    @property
    def side(self) -> int:
        """Where it is commoner."""
        return int(self.focus_per_10k < self.reference_per_10k)


def ready_keywords(
    session: Session,
    where: list[str],
    a: list[str],
    b: list[str],
    size: int,
    lemmas: bool,
    names: bool,
    most: int,
) -> list[Keyword]:
    rows = keywords(
        session, focus=a, reference=b, where=where, size=size, lemmas=lemmas, names=names, limit=most
    )
    return [Keyword(**row, query=_query(row["phrase"], lemmas)) for row in rows.records()]


def _query(phrase: str, of_lemmas: bool) -> str:
    return " ".join(f"[{'lemma' if of_lemmas else 'word'}={quoted([token])}]" for token in phrase.split())
