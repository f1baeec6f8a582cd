"""The reports on a topic's patterns and on the corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Unpack

from entrelinhas.errors import UsageError
from entrelinhas.queries import books
from entrelinhas.reports import Language
from entrelinhas.workspace.base import File, T, listed
from entrelinhas.workspace.books import Conditions
from entrelinhas.workspace.distribution import Distribution
from entrelinhas.workspace.exports import Exports, report_path
from entrelinhas.workspace.method import Method, MethodOptions
from entrelinhas.workspace.reading import Reading

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures
    from entrelinhas.reports.maps import Map


class BookReports(Distribution[T], Reading[T], Exports[T]):
    def report_patterns(
        self,
        output: File,
        topic: str | None = None,
        *,
        focus: Conditions = None,
        reference: Conditions = None,
        axis: str | Iterable[str] | None = None,
        projections: str | Iterable[str] | None = None,
        language: Language = "pt",
        **options: Unpack[MethodOptions],
    ) -> T:
        """Write the report on a topic. The map has every projection, unless `projections` names some."""
        from entrelinhas.analysis.patterns.projection import METHODS

        method, output = Method(**options), report_path(output)
        if not set(listed(projections)) <= set(METHODS):
            raise UsageError(f"--projection must be one of: {', '.join(METHODS)}.")
        sides = self._chosen_sides(method, focus, reference)
        mining = self._mining(self._topic(topic), method)
        with self._pattern_figures(mining, **sides, **self._word_pairs(mining)) as figures:
            return self._report(
                output,
                "patterns",
                language,
                figures=figures,
                **self._map_values(figures, axis, listed(projections) or METHODS),
            )

    def report_corpus(
        self, output: File, topic: str | None = None, where: Conditions = None, language: Language = "pt"
    ) -> T:
        """Write the books' sizes, sentence lengths and parts of speech, and how similarity is spread."""
        with self._corpus_figures(topic, where) as figures:
            return self._report(output, "corpus", language, figures=figures)

    @contextmanager
    def _corpus_figures(self, topic: str | None, where: Conditions) -> Iterator["Figures"]:
        chosen = {"topic": topic and self._topic(topic), "book_ids": self._subcorpus(where)}
        self._catch_up("tag", "count")
        with self._figures("corpus", **chosen) as figures:
            yield figures

    @contextmanager
    def _pattern_figures(self, mining: Any, **parameters: Any) -> Iterator["Figures"]:
        defaults: dict[str, Any] = {
            "pattern_id": None,
            "hidden": False,
            "quotes": None,
            "focus": [],
            "reference": [],
        }
        mined = {"mining_id": mining.mining_id, "topic": mining.topic}
        with self._figures("patterns", **defaults | mined | parameters) as figures:
            yield figures

    def _word_pairs(self, mining: Any, pattern_id: int | None = None) -> dict[str, list[int]]:
        """Chooses the occurrences to compare word by word, and has their sentences embedded."""
        with self._pattern_figures(mining, pattern_id=pattern_id) as figures:
            pairs = figures["pairs_to_compare"]
        self._with_word_vectors(each[name] for each in pairs for name in ("sentence_id", "other_sentence_id"))
        return {
            "compared": [each["occurrence_id"] for each in pairs],
            "compared_with": [each["other_occurrence_id"] for each in pairs],
        }

    def _chosen_sides(self, method: Method, focus: Conditions, reference: Conditions) -> dict[str, list[int]]:
        """The default focus is the commonest movement, or else author or book, that divides the corpus."""
        if not listed(focus):
            corpus = self._subcorpus(method.where)
            rows = [row for row in books.facets(self._connection) if not corpus or row.book_id in corpus]
            for facet in ("movement", "author", "book"):
                counts = Counter(sorted(row.value for row in rows if row.facet == facet))
                if len(counts) > 1:
                    focus = f"{facet}={max(counts, key=lambda value: (value != 'unknown', counts[value]))}"
                    break
        return self._sides(method, focus, reference) if focus else {}

    def _map(self, figures: "Figures") -> "Map":
        from entrelinhas.reports.maps import Map

        return Map(figures, self.settings.home / "maps")

    def _map_values(self, figures: "Figures", axis: Conditions, methods: Iterable[str]) -> dict[str, Any]:
        drawn = self._map(figures)
        wanted = [(method, size) for method in dict.fromkeys(["pca", *methods]) for size in (2, 3)]
        return {"map": drawn.data(listed(axis), wanted) if drawn else None}
