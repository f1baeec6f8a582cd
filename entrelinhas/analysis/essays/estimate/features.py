"""The traits that an essay is marked on. None depends on its layout."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from entrelinhas.analysis.essays.checks.register import narration
from entrelinhas.analysis.essays.cohesion import RELATIONS, find_connectives
from entrelinhas.analysis.essays.proposal.elements import ELEMENTS, find_proposal
from entrelinhas.analysis.essays.reading import Reading, Style
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import keys
from entrelinhas.analysis.essays.weights import Array

# Beyond the answer sheet's thirty lines, more text earns nothing.
FULL_SHEET = 550
GRAM_BUCKETS = 2**17
TOKEN = re.compile(r"\w+|[^\w\s]")
MARKS = [
    re.compile(pattern)
    for pattern in (
        r",",
        r";",
        r":",
        r"[?]",
        r"[!…]|\.\.\.",
        r'["“]',
        r"[–—(]| - ",
        r"\d+",
        r"[,;][^\W\d]",
        r"[.!?] [a-zà-ÿ]",
        r"[a-zà-ÿ,] [A-ZÀ-Ý][a-zà-ÿ]",
        r"[áéíóúâêô]",
        r"à",
        r"\w-(?:se|l[oa]s?|lhes?)\b",
        r"(?i)\b(?:eu|meu|minha|acho|você|vocês|a gente)\b",
        r"(?i)\b(?:nós|noss[oa]s?|\w{2,}[aei]mos)\b",
        r"(?i)\b(?:coisas?|pra|né|tipo|etc|muit[oa]s?)\b",
        r"(?i)\b(?:filósof|sociólog|escritor|obra\b|livro|filme|série|constituição|artigo|segundo [oa]\b)",
        r"(?i)\b(?:que)\b",
        r"(?i)\b(?:onde|[oa] mesm[oa])\b",
    )
]


class Traits(NamedTuple):
    counted: Array
    pooled: Array
    grams: Array
    """Hashes of its words and pairs of words."""
    uses: Array
    warnings: Array
    """Length, fluency and relevance, which foretell a failure in Competence II."""


def traits_of(reading: Reading, nearness: Array) -> Traits:
    """`nearness` is to the theme alone, so that a grade is the same with or without supporting texts."""
    draft, fluency = reading.draft, _fluency(reading.style)
    tokens = TOKEN.findall(draft.body.lower())
    hashes = [crc32(gram.encode()) % GRAM_BUCKETS for gram in (*tokens, *map(" ".join, pairwise(tokens)))]
    grams, uses = np.unique(np.array(hashes, np.int64), return_counts=True)
    surface = _surface(draft)
    return Traits(
        np.concatenate([surface, fluency, nearness]),
        reading.style.pooled,
        grams,
        uses,
        np.array([surface[0], fluency[0], *nearness]),
    )


def _surface(draft: Draft) -> Array:
    words = draft.keys
    count = max(1, len(words))
    sentences = [keys(sentence.text) for sentence in draft.sentences]
    lengths = np.array([len(sentence) for sentence in sentences] or [0])
    letters = np.array([len(word) for word in words] or [0])
    connectives = find_connectives(words)
    uses = Counter(each.phrase for each in connectives)
    relations = Counter(each.relation for each in connectives)
    openers = [
        found[0] for each in sentences if (found := find_connectives(each[:6])) and not found[0].words[0]
    ]
    proposal = find_proposal(draft)
    counts = [
        min(count, FULL_SHEET),
        min(len(set(words)), FULL_SHEET / 2),
        min(len(sentences), 20),
        *np.quantile(lengths, [0, 0.5, 1]),
        lengths.mean(),
        lengths.std(),
        len(uses),
        max(uses.values(), default=0),
        len({each.phrase for each in openers}),
        *(min(relations[relation], 5) for relation in RELATIONS),
        *(100 * len(mark.findall(draft.body)) / (count + 50) for mark in MARKS),
    ]
    shares = [
        min(count, FULL_SHEET) / FULL_SHEET,
        len(set(words[:200])) / min(count, 200),
        min(letters.mean(), 8),
        (letters > 8).mean(),
        len(openers) / len(lengths),
        min(narration(words), 0.1),
        len(proposal),
        *(element in proposal for element in ELEMENTS),
    ]
    return np.concatenate([np.log1p(counts), shares])


def _fluency(style: Style) -> Array:
    surprisal = style.surprisal if len(style.surprisal) else np.zeros(1)
    return np.array(
        [surprisal.mean(), np.sqrt(surprisal).mean(), *((surprisal > nats).mean() for nats in (1, 4, 8))]
    )
