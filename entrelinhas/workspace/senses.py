"""A topic's occurrences and senses, and the scholar's rulings on them."""

from collections.abc import Iterable

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import generations
from entrelinhas.workspace.base import T, listed, row_limit
from entrelinhas.workspace.books import Conditions
from entrelinhas.workspace.jobs import Jobs
from entrelinhas.workspace.method import Method

SQL = Statements(__file__)
SUGGESTIONS = 30


class Senses(Jobs[T]):
    def occurrences(
        self,
        topic: str | None = None,
        *,
        group: str | None = None,
        sense: str | None = None,
        where: Conditions = None,
        limit: int | None = None,
    ) -> T:
        """Show a topic's occurrences in context; a `sense`'s, such as "senhor:2", most typical first."""
        topic = self._topic(topic)
        group, number = self._sense(topic, sense) if sense else (self._group(topic, group), None)
        self._note_backlog("tag", "match")
        book_ids = self._subcorpus(where)
        return self._present(
            topics.occurrences(self._connection, topic, group, number, book_ids, row_limit(limit))
        )

    def topic_senses(self, topic: str | None = None, group: str | None = None) -> T:
        """Show the senses into which each group's occurrences fall."""
        topic = self._topic(topic)
        self._note_backlog("senses")
        return self._present(topics.senses(self._connection, topic, self._group(topic, group)))

    def topic_exclude(
        self,
        topic: str | None = None,
        senses: str | Iterable[str] | None = None,
        occurrences: int | Iterable[int] | None = None,
    ) -> T:
        """Leave senses, such as "senhor:2", or single occurrences out of every count."""
        return self._present(self._rule(self._topic(topic), listed(senses), listed(occurrences), True))

    def topic_include(
        self,
        topic: str | None = None,
        senses: str | Iterable[str] | None = None,
        occurrences: int | Iterable[int] | None = None,
    ) -> T:
        """Count senses or occurrences again. An occurrence counts even if its sense is left out."""
        return self._present(self._rule(self._topic(topic), listed(senses), listed(occurrences), False))

    def topic_suggest(
        self, topic: str | None = None, group: str | None = None, limit: int | None = None
    ) -> T:
        """Propose words that the corpus uses as it uses the targets."""
        from entrelinhas.workers.lemmas import embed_lemmas

        topic = self._topic(topic)
        group = self._group(topic, group)
        self._space(topic, Method())
        embed_lemmas(self._context, topic)
        return self._present(
            topics.suggestions(
                self._connection, topic, group, SUGGESTIONS if limit is None else row_limit(limit)
            )
        )

    def _rule(self, topic: str, senses: list[str], occurrence_ids: list[int], is_excluded: bool) -> Rows:
        if not senses and not occurrence_ids:
            raise UsageError("Name a sense, as in --sense senhor:2, or an occurrence, as in --occurrence 17.")
        connection = self._connection
        ruling = {"topic_id": topics.topic_ids(connection)[topic], "is_excluded": is_excluded}
        with connection.transaction():
            # First, so that a worker is not renumbering the senses meanwhile.
            generations.advance_topics(connection, [ruling["topic_id"]])
            for group, number in (self._sense(topic, sense) for sense in senses):
                connection.execute(SQL["rule_sense"], {**ruling, "group": group, "number": number})
            for occurrence_id in map(int, occurrence_ids):
                if not connection.execute(SQL["rule_occurrence"], {**ruling, "id": occurrence_id}).rowcount:
                    raise InputError(
                        f"{topic} has no occurrence {occurrence_id}. `entrelinhas occurrences` lists them."
                    )
        return topics.groups(connection, topic)

    def _sense(self, topic: str, written: str) -> tuple[str | None, int]:
        name, _, number = written.rpartition(":")
        if not name or not number.isdecimal():
            raise UsageError(f"{written!r} is not a sense. Write its group and number, as in senhor:2.")
        group = self._group(topic, name)
        if not scalar(self._connection, SQL["has_sense"], topic=topic, group=group, number=int(number)):
            raise InputError(f"There is no sense {written}. `entrelinhas topic senses` lists them.")
        return group, int(number)
