"""Close reading: words in their contexts, and against one another."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.patterns.terms import TOKEN, part_of_speech
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import reading
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.base import T, row_limit
from entrelinhas.workspace.books import Conditions
from entrelinhas.workspace.jobs import Jobs

SQL = Statements(__file__)

Order = Literal["position", "left", "right", "form"]


class Reading(Jobs[T]):
    def concordance(
        self,
        word: str | None = None,
        *,
        lemma: str | None = None,
        pos: str | None = None,
        sort: Order = "position",
        width: int = 40,
        where: Conditions = None,
        limit: int | None = None,
    ) -> T:
        """Show every use of a word, a phrase or a lemma, in any letter case or spelling."""
        if sort not in get_args(Order) or width < 1:
            raise UsageError(f"--sort must be one of {', '.join(get_args(Order))}, and --width 1 or more.")
        options = {
            "sort": sort,
            "width": width,
            "book_ids": self._subcorpus(where),
            "limit": row_limit(limit),
        }
        return self._present(reading.concordance(self._connection, **self._node(word, lemma, pos), **options))

    def collocates(
        self,
        word: str | None = None,
        *,
        lemma: str | None = None,
        pos: str | None = None,
        topic: str | None = None,
        group: str | None = None,
        span: int = 4,
        collocate_pos: str | None = None,
        where: Conditions = None,
        limit: int | None = None,
    ) -> T:
        """Rank by logDice the lemmas near a word or a lemma, or else near a topic's occurrences."""
        if not 1 <= span <= 50:
            raise UsageError("--span must be from 1 to 50.")
        if word or lemma or pos:
            if topic or group:
                raise UsageError("Give a word or a lemma, or else --topic or --group; not both.")
            node = self._node(word, lemma, pos)
        else:
            topic = self._topic(topic)
            node = {"topic": topic, "group": self._group(topic, group)}
        options = {"span": span, "book_ids": self._subcorpus(where), "limit": row_limit(limit)}
        node["collocate_pos"] = part_of_speech(collocate_pos)
        return self._present(reading.collocates(self._connection, **node, **options))

    def compare(self, sentence_id: int, other_sentence_id: int | None = None) -> T:
        """Show the cosine of each word of one sentence with each word of another, or of itself."""
        first, second = self._with_word_vectors([sentence_id, other_sentence_id or sentence_id])
        return self._present(reading.word_matrix(self._connection, first, second))

    def around(self, occurrence_id: int) -> T:
        """Show the cosine of each word of an occurrence's sentence with the target."""
        if (sentence_id := reading.sentence_of(self._connection, int(occurrence_id))) is None:
            raise InputError(f"There is no occurrence {occurrence_id}. `entrelinhas occurrences` lists them.")
        self._with_word_vectors([sentence_id])
        return self._present(reading.around_target(self._connection, int(occurrence_id)))

    def _node(self, word: str | None, lemma: str | None, pos: str | None) -> dict[str, Any]:
        word, lemma = (
            " ".join(map(modernise, TOKEN.findall(clean_line(text or "")))) for text in (word, lemma)
        )
        if not word and not lemma:
            raise UsageError("Give a word or a phrase, or a lemma with --lemma.")
        self._note_backlog("tag")
        return {"word": word or None, "lemma": lemma or None, "pos": part_of_speech(pos)}

    def _with_word_vectors(self, sentence_ids: Iterable[int]) -> list[int]:
        ids = [int(id_) for id_ in sentence_ids]
        known = {id_ for (id_,) in self._connection.execute(SQL["want_word_vectors"], {"ids": ids})}
        if missing := [id_ for id_ in ids if id_ not in known]:
            raise InputError(
                f"There is no sentence {missing[0]}. `entrelinhas concordance WORD` shows some ids."
            )
        self._catch_up("words")
        return ids
