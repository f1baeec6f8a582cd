"""Erasing an essay, a student, a collection or a book, with all that derives from it."""

import logging
from collections.abc import Callable
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.marks import remember
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import generations
from entrelinhas.workspace.base import T, resolve
from entrelinhas.workspace.books import Books
from entrelinhas.workspace.scrubbing import scrub

log = logging.getLogger(__name__)

SQL = Statements(__file__)
KINDS = ("essay", "student", "collection", "book")


class Removal(Books[T]):
    def remove(
        self, kind: str, name: int | str, analyses: bool = False, confirm: Callable[[str], None] | None = None
    ) -> T:
        """Erase it for good. `confirm` is told what will go, and may raise. See `analyses` for books."""
        kind, name = resolve(kind, KINDS, "kind of thing"), str(name)
        confirm = confirm or (lambda _: None)
        if kind == "book":
            return self._present(self._remove_book(name, analyses, confirm))
        rows = self._remove_essays(kind, name, confirm)
        if not scrub(self._connection, is_embedded=self._context.database.server is not None):
            log.warning(
                "It is erased, but the database was too busy or too large to rewrite its files, so the text "
                "may stay in their free space. To clear it, run VACUUM FULL in psql when nothing else runs."
            )
        return self._present(rows)

    def _remove_essays(self, kind: str, name: str, confirm: Callable[[str], None]) -> Rows:
        from entrelinhas.ingest.essays.removal import erase_essays

        if kind == "collection":
            name = resolve(name, essays.collections(self._connection), "collection")
        key = self._student(name) if kind == "student" else name
        if not (versions := self._versions(kind, key)):
            raise InputError(f"There is no {kind} {name!r}. `entrelinhas scores` shows the essays' ids.")
        count = sum(each.is_current for each in versions)
        whose = "" if kind == "essay" else f"{max(count, 1)} essay{'s' * (count > 1)} of "
        confirm(f"{whose}the {kind} {name}, with every version and grade")
        with self._connection.transaction():
            self._connection.execute(SQL["pause_ingest"])
            count = erase_essays(
                self._connection, [each.essay_id for each in self._versions(kind, key)], kind
            )
            if kind == "collection":
                self._connection.execute(SQL["forget_collection"], {"key": key})
        return Rows.one(removed=kind, name=name, essays=count)

    def _versions(self, kind: str, key: str) -> list[Any]:
        return self._connection.execute(SQL[kind], {"key": key}).fetchall()

    def _student(self, name: str) -> str:
        from entrelinhas.ingest.essays.students import enrolment_key

        named = {"name": name, "name_key": fold(name), "enrolment": enrolment_key(name)}
        found = self._connection.execute(SQL["students"], named).fetchall()
        if not found:
            raise InputError(
                f"There is no student {name!r}. Give a name, e-mail or enrolment number in full.",
                f"Não há estudante {name!r}. Escreva por extenso o nome, o e-mail ou a matrícula.",
            )
        if len(found) > 1:
            choices = "; ".join(f"id={each.student_id} ({each.description})" for each in found)
            raise InputError(f"Several students answer to {name!r}. Name one of them by id: {choices}.")
        return str(found[0].student_id)

    def _remove_book(self, name: str, analyses: bool, confirm: Callable[[str], None]) -> Rows:
        connection, book = self._connection, {"book_id": self._one_book(name)}
        title = scalar(connection, SQL["title"], **book)
        citing = [each for (each,) in connection.execute(SQL["citing"], book)]
        if citing and not analyses:
            raise InputError(
                f"Saved analyses quote {title!r}, and a saved analysis is never altered: "
                f"{', '.join(citing)}. "
                "Export what you need of them, then pass --analyses to erase them with the book."
            )
        confirm(f"the book {title!r}" + f" and the analyses {', '.join(citing)}" * bool(citing))
        with connection.transaction():
            connection.execute(SQL["lock_book"], book)
            topic_ids = [topic_id for (topic_id,) in connection.execute(SQL["topics"], book)]
            connection.execute(SQL["erase_analyses"], {"names": citing})
            remember(connection, [sha256 for (sha256,) in connection.execute(SQL["erase_book"], book)])
            connection.execute(SQL["erase_results"], book | {"topic_ids": topic_ids})
            generations.advance_topics(connection, topic_ids)
        return Rows.one(removed="book", name=title, analyses=len(citing))
