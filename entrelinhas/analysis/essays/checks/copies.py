"""Fingerprints that show when two essays share their wording."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import keys, shingles
from entrelinhas.analysis.essays.training.splits import theme_of
from entrelinhas.analysis.essays.weights import Array

PHRASE = 6
# Every essay keeps the same quarter of all possible phrases, so shares of them stay comparable.
KEEP_ONE_IN = 4
STOCK_THEMES = 3
# From this share of stock phrases on, the teacher is told. The words filled in break many of a template's.
TEMPLATE = 0.4
FEWEST_PHRASES = 20


def fingerprints(draft: Draft) -> set[int]:
    """Hashes of the essay's phrases, less those of the theme, which everybody restates."""
    phrases = set(shingles(draft.keys, PHRASE)) - set(shingles(keys(draft.essay.prompt_title), PHRASE))
    digests = (blake2b(" ".join(phrase).encode(), digest_size=8).digest() for phrase in phrases)
    return {
        number for digest in digests if (number := int.from_bytes(digest, signed=True)) % KEEP_ONE_IN == 0
    }


def stock_share(phrases: set[int], stock: set[int]) -> float:
    return len(phrases & stock) / max(FEWEST_PHRASES, len(phrases))


def stock_phrases(drafts: Sequence[Draft]) -> Array:
    """Fingerprints that turn up under several themes: memorised openings, quotations and formulas."""
    by_theme: dict[str, set[int]] = defaultdict(set)
    for draft in drafts:
        by_theme[theme_of(draft.essay.prompt_title)] |= fingerprints(draft)
    themes = Counter(number for numbers in by_theme.values() for number in numbers)
    return np.array(sorted(number for number, count in themes.items() if count >= STOCK_THEMES), np.int64)
