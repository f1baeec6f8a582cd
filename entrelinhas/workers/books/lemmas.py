"""Gives the corpus's common lemmas a vector each, from which target words are suggested."""

import logging
from collections import Counter, defaultdict

import numpy as np
from psycopg.types.json import Jsonb

from entrelinhas.analysis.narrative.lexicon import PEOPLE
from entrelinhas.analysis.narrative.thesaurus import synonyms
from entrelinhas.analysis.patterns.vectors import unit_length
from entrelinhas.schema.bulk import as_text
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.sentences import Sentences
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders

log = logging.getLogger(__name__)

SQL = Statements(__file__)
MOST_LEMMAS, FEWEST_USES, EXAMPLES = 2500, 3, 4
BATCH = 512


def embed_lemmas(context: Context, topic: str) -> None:
    """Only lemmas of the targets' parts of speech that have no vector yet."""
    connection, model = context.connection, encoders.settle(context)
    options: dict[str, object] = {
        "topic": topic,
        "model_id": model.model_id,
        "most": MOST_LEMMAS,
        "fewest": FEWEST_USES,
    }
    targets = [lemma for (lemma,) in connection.execute(SQL["targets"], options)]
    options["synonyms"] = [word for lemma in targets for word in synonyms(lemma)]
    examples: dict[int, list[tuple[int, tuple[str, str]]]] = {}
    found: Counter[tuple[str, str]] = Counter()
    for row in connection.execute(SQL["sentences"], options):
        uses = list(zip(row.positions, zip(row.lemmas, row.tags, strict=True), strict=True))
        # A sentence is read for the lemmas that still need examples, and then serves all that it has.
        if any(found[lemma] < EXAMPLES for _, lemma in uses):
            examples[row.sentence_id] = uses
            found.update(lemma for _, lemma in uses)
    if examples:
        log.info("Reading %d sentences for %d lemmas. This is done once.", len(examples), len(found))
    sums: dict[tuple[str, str], np.ndarray] = defaultdict(lambda: np.zeros(model.settings["width"]))
    ids = list(examples)
    for start in range(0, len(ids), BATCH):
        sentences = Sentences(connection, ids[start : start + BATCH])
        vectors = unit_length(sentences.embed(context, model)["default"].cpu().numpy())
        for sentence_id, first in zip(sentences.ids.tolist(), sentences.starts, strict=True):
            for position, lemma in examples[sentence_id]:
                sums[lemma] += vectors[first + position]
    rows = [(model.model_id, *lemma, as_text(total / found[lemma])) for lemma, total in sorted(sums.items())]
    with connection.transaction():
        connection.cursor().executemany(SQL["store"], rows)
        nouns = [lemma for (lemma,) in connection.execute(SQL["nouns"], options)]
        described = {lemma: synonyms(lemma) for lemma in nouns if lemma in PEOPLE or synonyms(lemma)}
        connection.execute(SQL["describe"], options | {"people": Jsonb(described)})
