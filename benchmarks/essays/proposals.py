"""Trains the tagger of proposals.

`essay_proposals.jsonl` has model-labelled spans for the ends of training essays, from `start` on.
`essay_proposals.txt` has model-written sentences of the kinds that the corpus lacks.
"""

import json
import re
from collections.abc import Sequence
from itertools import compress, islice
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from sklearn.metrics import f1_score

from benchmarks.essays.corpus import Row
from benchmarks.essays.readings import meaning_of
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.proposal.tagger import TAGS, Tagger, Words, words_of
from entrelinhas.analysis.essays.text.draft import Draft, prepare
from entrelinhas.analysis.essays.text.spans import fold
from entrelinhas.analysis.essays.training.splits import folds
from entrelinhas.analysis.essays.training.tagging import UNLABELLED, Passage, fit_network

HERE = Path(__file__)
NETWORKS = 3
SPAN = re.compile(r"\[(\w+) ([^]]*)]")
# Only the ends were labelled. An earlier sentence is taken to propose nothing, unless it has such words.
MAY_PROPOSE = re.compile(
    r"\b(?:dev[ea]\w*|cabe\w*|precis\w+|necessari\w+|necessidade|urge\w*|poderia\w*|solucao|fundamental|"
    r"imprescindivel|essencial|mister)\b(?!(?:\W+\w+){0,3}?\W+(?:ressalt|destac|pontu|salient|analis|lembr|"
    r"entend|compreend|observ|mencion|cit|not|consider|discut|frisa|apont|reconhec))"
)


def labelled(rows: Sequence[Row]) -> list[tuple[Row, dict]]:
    by_key = {(row.source, row.key): row for row in rows}
    records = map(json.loads, HERE.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines())
    return [(by_key[record["source"], record["key"]], record) for record in records]


def passages_of(row: Row, record: dict) -> list[Passage]:
    """The end of the essay, with the sentence before it, and two sentences from its middle."""
    draft = prepare(row.essay)
    first = next(at for at, each in enumerate(draft.sentences) if each.span.start >= record["start"])
    runs = [range(max(0, first - 1), len(draft.sentences))]
    if first > 4:
        middle = 2 + crc32(row.key.encode()) % (first - 4)
        runs.append(range(middle, middle + 2))
    return [_passage(draft, run, record["spans"], first) for run in runs]


def written() -> list[Passage]:
    passages = []
    for line in HERE.with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        spans = []
        while found := SPAN.search(line):
            spans.append((found.start(), found.start() + len(found[2]), found[1]))
            line = line[: found.start()] + found[2] + line[found.end() :]
        draft = prepare(Essay(line, None, "", "", ""))
        passages.append(_passage(draft, range(len(draft.sentences)), spans, 0))
    return passages


def _passage(draft: Draft, run: range, spans: Sequence, first_labelled: int) -> Passage:
    tags = []
    for at in run:
        unsure = at < first_labelled and MAY_PROPOSE.search(fold(draft.sentences[at].text))
        for word in draft.sentence_words[at]:
            name = next((name for start, end, name in spans if start <= word.start < end), TAGS[0])
            tags.append(UNLABELLED if unsure else TAGS.index(name))
    return Passage(words_of(meaning_of(draft).part(run)), torch.tensor(tags))


def train(rows: Sequence[Row]) -> Tagger:
    """Each network leaves out a share of the prompts, on which its tags are measured."""
    essays = [(row.theme, passages_of(row, record)) for row, record in labelled(rows)]
    networks, wanted, given = [], [], []
    for seed, held in enumerate(islice(folds([theme for theme, _ in essays], 10), NETWORKS)):
        kept, unseen = (
            [each for _, passages in compress(essays, side) for each in passages] for side in (~held, held)
        )
        networks.append(fit_network(kept + 2 * written(), seed))
        for words, tags in unseen:
            wanted += tags.tolist()
            given += networks[-1](Words(*(each[None] for each in words)))[0].argmax(1).tolist()
    known = np.not_equal(wanted, UNLABELLED)
    scores = f1_score(np.compress(known, wanted), np.compress(known, given), average=None)
    print("F1 by word:", dict(zip(TAGS, scores.round(2).tolist(), strict=True)))
    return Tagger(networks)
