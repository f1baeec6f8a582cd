"""What the network is given for a paragraph: its subwords, and what the lexicon says of each token."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.encoder.subwords import Indices, SubwordTokenizer
from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.options import Options, Proposer
from entrelinhas.analysis.essays.corrector.tokens import quoted, starts_sentence, typeset
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon

ENDS_KEPT = 4
WORD_FEATURES = 14
FEATURES = WORD_FEATURES + 2 * len(Edit)


class Inputs(NamedTuple):
    ids: Indices
    """With the encoder's special tokens."""
    bounds: Indices
    """The first and the last subword of each token."""
    features: NDArray[np.float32]
    """Per token: facts of the word, whether each edit applies, and how much commoner its result is."""
    options: list[Options]


def describe(forms: Sequence[str], proposer: Proposer, tokenizer: SubwordTokenizer) -> Inputs:
    lexicon, options = proposer.lexicon, [proposer.options(forms, at) for at in range(len(forms))]
    features = np.zeros((len(forms), FEATURES), dtype=np.float32)
    for at, (form, row, is_quoted) in enumerate(zip(forms, features, quoted(forms), strict=True)):
        row[:WORD_FEATURES] = [*_facts(form, lexicon), starts_sentence(forms, at), is_quoted]
        row[WORD_FEATURES + Edit.KEEP] = 1
        zipf = lexicon.zipf(form)
        for edit, (replacement, _) in options[at].items():
            row[WORD_FEATURES + edit] = 1
            if replacement:
                row[WORD_FEATURES + len(Edit) + edit] = (lexicon.zipf(replacement) - zipf) / 2
    return Inputs(*_subwords(forms, tokenizer), features, options)


def _subwords(forms: Sequence[str], tokenizer: SubwordTokenizer) -> tuple[Indices, Indices]:
    text, spans = typeset(forms)
    subwords = tokenizer.split([text])[0]
    if not len(subwords.ids):
        subwords = tokenizer.split(["."])[0]
    first, stop = subwords.covering(np.array(spans))
    # The middle of a very long token is left out, which bounds the work that junk can cause.
    kept = np.ones(len(subwords.ids), dtype=bool)
    for at in np.flatnonzero(stop - first > 2 * ENDS_KEPT):
        kept[first[at] + ENDS_KEPT : stop[at] - ENDS_KEPT] = False
    places = np.cumsum(kept) - 1 + len(tokenizer.prefix)
    ids = np.concatenate([tokenizer.prefix, subwords.ids[kept], tokenizer.suffix])
    return ids, places[np.stack([first, stop - 1], 1)]


def _facts(form: str, lexicon: Lexicon) -> list[float]:
    if not form[0].isalpha():
        return [0.0] * (WORD_FEATURES - 2)
    entry, has, zipf = lexicon.entry(form), lexicon.dictionary.has, lexicon.zipf(form)
    is_unknown, is_title = not lexicon.is_word(form), form[0].isupper()
    return [
        1.0,
        is_unknown,
        is_unknown and not is_title,
        is_unknown and has(form.title()),
        is_unknown and all(map(lexicon.is_word, form.split("-"))),
        is_unknown * entry.english_zipf / 3,
        is_unknown * zipf / 3,
        (zipf - 4) / 2,
        zipf < 2,
        is_title,
        is_title * (1 - entry.capital_share),
        (not is_title) * entry.capital_share,
    ]
