"""Chooses the features and labels that the network will know, and turns words into rows of numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from entrelinhas.analysis.language.conjugation import conjugate
from entrelinhas.analysis.language.neural.features import analyse, features
from entrelinhas.analysis.language.neural.inventory import Inventory, edit_between
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.training.corpora import Word

UNLABELLED = -100
_MIN_COUNT = 3
_MIN_RELATION_COUNT = 10
_LEAST_SHARE = 0.12  # a lemma rarer than this beside the usual one is a slip of annotation


def modern_lemma(lemma: str) -> str:
    return " ".join(map(modernise, lemma.split()))


def _frequent(counts: Counter[str], least: float) -> list[str]:
    return [name for name, count in counts.most_common() if count >= least]


def _lemmas(treebanks: list[list[Word]]) -> dict[str, list[str]]:
    """List the lemmas of each word and tag, as the first treebank that has the pair gives them."""
    lemmas: dict[str, list[str]] = {}
    for words in reversed(treebanks):
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for word in words:
            if word.lemma:
                counts[f"{analyse(word.form).key} {word.pos}"][modern_lemma(word.lemma)] += 1
        lemmas |= {
            pair: _frequent(found, max(found.values()) * _LEAST_SHARE) for pair, found in counts.items()
        }
    return lemmas


def take_inventory(treebanks: dict[str, list[list[Word]]], recast: list[Word], words: list[str]) -> Inventory:
    """Take the labels from the first treebank, and the features from all and from the recast words."""
    flat = [[word for sentence in sentences for word in sentence] for sentences in treebanks.values()]
    seen: Counter[str] = Counter()
    for form, count in Counter(word.form for text in (*flat, recast) for word in text).items():
        seen.update(dict.fromkeys(features(form), count))

    morphs_of_tag: dict[str, list[str]] = defaultdict(list)
    for (pos, morph), count in Counter((word.pos, word.morph) for word in flat[0]).most_common():
        if pos and morph is not None and (count > 1 or pos not in morphs_of_tag):
            morphs_of_tag[pos].append(morph)
    for pos in ("VERB", "AUX"):
        morphs_of_tag[pos] = sorted({*morphs_of_tag[pos], *conjugate("ser")})

    pairs = Counter((analyse(word.form).key, word.lemma) for text in flat for word in text)
    edits: Counter[str] = Counter()
    for (key, lemma), count in pairs.items():
        if lemma:
            edits[edit_between(key, modern_lemma(lemma))] += count
    return Inventory(
        features=["", *_frequent(seen, _MIN_COUNT)],
        words=words,
        treebanks=list(treebanks),
        tags=sorted(morphs_of_tag),
        morphs=sorted({morph for morphs in morphs_of_tag.values() for morph in morphs}),
        edits=_frequent(edits, 2 * _MIN_COUNT),
        morphs_of_tag=dict(morphs_of_tag),
        lemmas=_lemmas(flat),
        relations=sorted(_frequent(Counter(word.dep or "" for word in flat[0]), _MIN_RELATION_COUNT)),
    )


def row_maker(inventory: Inventory) -> Callable[[Word], list[int]]:
    """Return a function from a word to its inputs followed by its four labels."""
    tags, morphs, edits = (
        {label: index for index, label in enumerate(labels)}
        for labels in (inventory.tags, inventory.morphs, inventory.edits)
    )

    @cache
    def row(word: Word) -> list[int]:
        edit = edit_between(analyse(word.form).key, modern_lemma(word.lemma)) if word.lemma else "?"
        return [
            *inventory.encode(word.form),
            tags.get(word.pos or "", UNLABELLED),
            UNLABELLED if word.morph is None else morphs.get(word.morph, UNLABELLED),
            edits.get(edit, UNLABELLED),
            UNLABELLED if word.starts_sentence is None else int(word.starts_sentence),
        ]

    return row
