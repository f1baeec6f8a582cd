"""The traits that an essay is marked on. None depends on its layout."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from entrelinhas.analysis.essays.checks.register import narration
from entrelinhas.analysis.essays.cohesion.connectives import RELATIONS, find_connectives
from entrelinhas.analysis.essays.proposal.elements import ELEMENTS, find_proposal
from entrelinhas.analysis.essays.reading import Reading, Style
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import keys
from entrelinhas.analysis.essays.weights import Array

# Beyond the answer sheet's thirty lines, more text earns nothing.
FULL_SHEET = 550
GRAM_BUCKETS = 2**17
TOKEN = re.compile(r"\w+|[^\w\s]")
PATTERNS = {
    name: re.compile(pattern)
    for name, pattern in {
        "comma": r",",
        "semicolon": r";",
        "colon": r":",
        "question": r"[?]",
        "exclamation": r"[!…]|\.\.\.",
        "quotation": r'["“]',
        "dash": r"[–—(]| - ",
        "number": r"\d+",
        "unspaced_comma": r"[,;][^\W\d]",
        "lower_case_start": r"[.!?] [a-zà-ÿ]",
        "inner_capital": r"[a-zà-ÿ,] [A-ZÀ-Ý][a-zà-ÿ]",
        "accent": r"[áéíóúâêô]",
        "crase": r"à",
        "clitic": r"\w-(?:se|l[oa]s?|lhes?)\b",
        "first_person": r"(?i)\b(?:eu|meu|minha|acho|você|vocês|a gente)\b",
        "we": r"(?i)\b(?:nós|noss[oa]s?|\w{2,}[aei]mos)\b",
        "informal": r"(?i)\b(?:coisas?|pra|né|tipo|etc|muit[oa]s?)\b",
        "reference": r"(?i)\b(?:filósof|sociólog|escritor|obra\b|livro|filme|série|"
        r"constituição|artigo|segundo [oa]\b)",
        "que": r"(?i)\b(?:que)\b",
        "onde": r"(?i)\b(?:onde|[oa] mesm[oa])\b",
    }.items()
}
NEARNESS = ("theme_spelling", "theme_meaning", "theme_sentences", "theme_coverage")
SURPRISES = (1, 4, 8)
FEATURES = [
    *("words", "distinct_words", "sentences"),
    *("shortest_sentence", "median_sentence", "longest_sentence", "mean_sentence", "sentence_spread"),
    *("distinct_connectives", "commonest_connective", "distinct_openers"),
    *(f"relation:{name}" for name in RELATIONS),
    *(f"rate:{name}" for name in PATTERNS),
    *("sheet_share", "variety", "word_length", "long_words", "opener_share", "narration", "elements"),
    *(f"element:{name}" for name in ELEMENTS),
    *("surprisal", "root_surprisal"),
    *(f"surprisal_over:{nats}" for nats in SURPRISES),
    *NEARNESS,
]
"""What `Traits.counted` holds, in order."""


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
    draft = reading.draft
    tokens = TOKEN.findall(draft.body.lower())
    hashes = [crc32(gram.encode()) % GRAM_BUCKETS for gram in (*tokens, *map(" ".join, pairwise(tokens)))]
    grams, uses = np.unique(np.array(hashes, np.int64), return_counts=True)
    named = _surface(draft) | _fluency(reading.style) | dict(zip(NEARNESS, nearness, strict=True))
    return Traits(
        np.array([named[name] for name in FEATURES], float),
        reading.style.pooled,
        grams,
        uses,
        np.array([named["words"], named["surprisal"], *nearness]),
    )


def _surface(draft: Draft) -> dict[str, float]:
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
    shortest, median, longest = np.quantile(lengths, [0, 0.5, 1])
    counts = {
        "words": min(count, FULL_SHEET),
        "distinct_words": min(len(set(words)), FULL_SHEET / 2),
        "sentences": min(len(sentences), 20),
        "shortest_sentence": shortest,
        "median_sentence": median,
        "longest_sentence": longest,
        "mean_sentence": lengths.mean(),
        "sentence_spread": lengths.std(),
        "distinct_connectives": len(uses),
        "commonest_connective": max(uses.values(), default=0),
        "distinct_openers": len({each.phrase for each in openers}),
        **{f"relation:{name}": min(relations[name], 5) for name in RELATIONS},
        **{
            f"rate:{name}": 100 * len(each.findall(draft.body)) / (count + 50)
            for name, each in PATTERNS.items()
        },
    }
    return {
        **{name: np.log1p(value) for name, value in counts.items()},
        "sheet_share": min(count, FULL_SHEET) / FULL_SHEET,
        "variety": len(set(words[:200])) / min(count, 200),
        "word_length": min(letters.mean(), 8),
        "long_words": (letters > 8).mean(),
        "opener_share": len(openers) / len(lengths),
        "narration": min(narration(words), 0.1),
        "elements": len(proposal),
        **{f"element:{name}": name in proposal for name in ELEMENTS},
    }


def _fluency(style: Style) -> dict[str, float]:
    surprisal = style.surprisal if len(style.surprisal) else np.zeros(1)
    return {
        "surprisal": surprisal.mean(),
        "root_surprisal": np.sqrt(surprisal).mean(),
        **{f"surprisal_over:{nats}": (surprisal > nats).mean() for nats in SURPRISES},
    }
