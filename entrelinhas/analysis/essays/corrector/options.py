"""The edits that could apply to each token, with what each would write."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.tokens import capitalised, cased_like, starts_sentence
from entrelinhas.analysis.essays.corrector.words import usage
from entrelinhas.analysis.essays.corrector.words.inflecting import inflected
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon
from entrelinhas.analysis.essays.corrector.words.prepositions import with_other_prepositions
from entrelinhas.analysis.essays.corrector.words.respelling import Respeller
from entrelinhas.analysis.essays.corrector.words.speller import LONGEST
from entrelinhas.analysis.language.conjugation import verbs_of

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
FUTURE = re.compile(r"r(?:ei|ás?|emos|ão|ias?|íamos|iam)$")
CACHED_WORDS = 50_000


class Option(NamedTuple):
    replacement: str | None
    width: int = 1
    """How many tokens it replaces."""


Options = dict[Edit, Option]

SIGNS: dict[str, Options] = {
    ",": {Edit.DROP_COMMA: Option(""), Edit.END_SENTENCE: Option("."), Edit.TO_COLON: Option(":")},
    ";": {Edit.DROP_SIGN: Option(""), Edit.END_SENTENCE: Option("."), Edit.TO_COMMA: Option(",")}
    | {Edit.TO_COLON: Option(":")},
    ":": {Edit.DROP_SIGN: Option(""), Edit.TO_COMMA: Option(",")},
    ".": {Edit.JOIN_SENTENCES: Option(",")},
}


class Proposer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self._respeller = lexicon, Respeller(lexicon)
        self._alone = lru_cache(CACHED_WORDS)(lambda word: dict(self._for_word(word)))
        self._together = lru_cache(CACHED_WORDS)(lambda word, then: dict(self._for_pair(word, then)))

    def options(self, forms: Sequence[str], at: int) -> Options:
        form, following = forms[at], forms[at + 1] if at + 1 < len(forms) else ""
        if not WORD.fullmatch(form) or len(form) > LONGEST:
            return SIGNS.get(form, {}) if following else {}
        if not form[1:].islower() and form[1:] and "-" not in form:
            return {}
        word = form.lower()
        found = {edit: Option(replacement) for edit, replacement in self._alone(word).items()}
        if WORD.fullmatch(following) and len(following) <= LONGEST:
            found |= {edit: Option(new, 2) for edit, new in self._together(word, following.lower()).items()}
        # Where two edits write the same, the later says more of why: "tem" to "têm" is agreement.
        last = {found[edit]: edit for edit in sorted(found)}
        found = {edit: new for edit, new in found.items() if new.replacement is None or last[new] == edit}
        if form == word:
            return found | {Edit.UPPER: Option(capitalised(form))}
        if self.lexicon.dictionary.has(form):
            found.pop(Edit.RESPELL, None)
        found = {edit: Option(new and cased_like(form, new), width) for edit, (new, width) in found.items()}
        return found if starts_sentence(forms, at) else found | {Edit.LOWER: Option(word)}

    def _for_word(self, word: str) -> Iterator[tuple[Edit, str | None]]:
        yield from self._respeller.alone(word)
        if self.lexicon.is_word(word):
            yield from inflected(word, self.lexicon)
        yield from with_other_prepositions(word)
        yield from _listed(word)
        verb, _, pronoun = word.partition("-")
        if pronoun in usage.PRONOUNS and verbs_of(verb):
            yield Edit.PROCLISIS, f"{pronoun} {verb}"

    def _for_pair(self, word: str, following: str) -> Iterator[tuple[Edit, str | None]]:
        yield from self._respeller.together(word, following)
        if word in usage.PRONOUNS and verbs_of(following):
            # In the future the pronoun goes inside the verb, which is better rephrased.
            yield Edit.ENCLISIS, None if FUTURE.search(following) else _with_pronoun(following, word)
        if (word, following) == ("do", "que"):
            yield Edit.WITH_A, "a"
        yield from _listed(f"{word} {following}")


def _listed(phrase: str) -> Iterator[tuple[Edit, str | None]]:
    tables = {
        Edit.SPLIT: usage.SPLIT,
        Edit.ADD_CRASE: usage.ADDED_CRASE,
        Edit.DROP_CRASE: usage.DROPPED_CRASE,
        Edit.CONFUSED: usage.CONFUSED,
        Edit.INFORMAL: usage.INFORMAL,
        Edit.EXISTENTIAL: usage.EXISTENTIAL,
    }
    return ((edit, table[phrase] or None) for edit, table in tables.items() if phrase in table)


def _with_pronoun(verb: str, pronoun: str) -> str:
    return f"{verb.removesuffix('s') if verb.endswith('mos') and pronoun == 'nos' else verb}-{pronoun}"
