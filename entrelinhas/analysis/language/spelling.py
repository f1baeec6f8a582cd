"""The modern spelling of a word, used as the key on which old and new texts match."""

import re
import unicodedata
from functools import lru_cache

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.clitics import PRONOUN
from entrelinhas.analysis.language.conjugation import verbs_of
from entrelinhas.analysis.language.respelling import (
    LIKELY,
    ONLY_LOOKS_OLD,
    apply_certain,
    drop_needless_accents,
    respell,
)

_TYPOGRAPHY = str.maketrans({"\u00ad": None, "‐": "-", "‑": "-", "’": "'"})
_PORTUGUESE_WORD = re.compile("[a-zçáéíóúâêôãõàèìòùü]{1,30}")
_PORTUGUESE_SHAPE = re.compile("[^kw]{4,}(?:[aeoáéêó]s?|[aei][lmr]|or|[eio]u|[ae]i|is|ez)")
_CONTRACTION = re.compile(
    "[dn](?:el[ea]s?|es[st][ea]s?|aquel[ea]s?|is[st]o|aquilo|um|uns|umas?|outr[oa]s?|aqui|aí|ali|onde|entre|antes)"
    "|(?:m|t|lh)[oa]s?|n[oa]s?|outrora"
)
_OLD_ENCLISIS = re.compile(r"(?<=[aeioáéêíô])l-(?=[oa]s?(?:-|$))")
_BEFORE_LO = re.compile(r"([^\W\d_]+)([aeiáéêí])(?=-l[oa]s?(?:-|$))")
_OLD_MESOCLISIS = re.compile(rf"(-{PRONOUN})-h(ei|[aá]s?|emos|eis|ão|ias?|[ií]amos|iam)$")
_ENDINGS = {"a": "á", "as": "ás", "iamos": "íamos"}


@lru_cache(maxsize=200_000)
def modernise(word: str) -> str:
    """Return the word in lower case and modern spelling. A modern word comes back as it is."""
    seen: list[str] = []
    while word not in seen:
        seen.append(word)
        word = _modernise_once(word)
    # One change can open the way to another; should they go in a circle, its least member stands for it.
    return min(seen[seen.index(word) :])


def _modernise_once(word: str) -> str:
    word = unicodedata.normalize("NFC", word.lower().translate(_TYPOGRAPHY) or word)
    if word.isalpha():
        return _modernise_simple(word)
    if "-" in word:
        return _modernise_hyphenated(word)
    head, apostrophe, tail = word.partition("'")
    if apostrophe and tail.isalpha():
        tail = _modernise_simple(tail)
        return head + tail if _CONTRACTION.fullmatch(head + tail) else f"{head}'{tail}"
    return word


def _rank(word: str) -> float | None:
    modern = word_lists.modern_words()
    return modern.get(word, len(modern) if word not in modern and verbs_of(word) else None)


def _modernise_simple(word: str) -> str:
    if word in word_lists.modern_words() or not _PORTUGUESE_WORD.fullmatch(word):
        return word
    if word in word_lists.old_spellings():
        return word_lists.old_spellings()[word]
    if verbs_of(word) or ONLY_LOOKS_OLD.fullmatch(word):
        return word
    plain = drop_needless_accents(word)
    if plain != word:
        return plain
    certain = apply_certain(word)
    # With no sign of age, a short word or the plural of a known one is more likely rare than old.
    if certain == word and (len(word) < 5 or word.removesuffix("s") in word_lists.modern_words()):
        return word
    if known := respell(word, LIKELY, _rank, depth=2):
        return known
    if not _PORTUGUESE_SHAPE.fullmatch(word):
        return word
    return re.sub("(?<=...)avel$", "ável", re.sub("(?<=...)i(?=vel$|ssim[oa]s?$)", "í", certain))


def accented_twin(word: str) -> str | None:
    """Return the commoner word that an old book may mean by this verb form: público for publico."""
    twin = respell(word, [], word_lists.modern_words().get, depth=0) if verbs_of(word) else None
    return twin if twin and (_rank(twin) or 0) < (_rank(word) or 0) else None


def _modernise_hyphenated(word: str) -> str:
    word = _OLD_MESOCLISIS.sub(lambda match: f"{match[1]}-{_ENDINGS.get(match[2], match[2])}", word)
    word, was_old = _OLD_ENCLISIS.subn("-l", word) if _is_old_enclisis(word) else (word, 0)
    head, *rest = word.split("-")
    if shortened := _BEFORE_LO.match(word):
        head = _modernise_shortened_verb(shortened[1], shortened[2], is_stressed=bool(was_old))
    elif not (rest and rest[-1] in {"á", "ás", "ão", "ei", "ia"} and len(head) < 5):
        head = _modernise_once(head)
    keep = re.compile(f"{PRONOUN}|ás?|ão|ei|.")
    return "-".join([head, *(part if keep.fullmatch(part) else _modernise_once(part) for part in rest)])


def _is_old_enclisis(word: str) -> bool:
    """Tell amal-a from a compound that merely has those letters, such as mal-a-propósito."""
    return bool(re.fullmatch(r"[^\W\d_]+l-[oa]s?(?:-(?:ei|ás?|emos|eis|ão|ias?|íamos|iam))?", word))


def _modernise_shortened_verb(stem: str, vowel: str, is_stressed: bool) -> str:
    """Respell a verb that has lost its r before lo or la, by way of its infinitive: fallá-lo, amal-a."""
    theme = {"á": "a", "é": "e", "ê": "e", "í": "i"}.get(vowel, vowel)
    if vowel in "ae" and not is_stressed:
        return apply_certain(stem) + vowel
    stem = _modernise_simple(f"{stem}{theme}r")[:-2]
    hiatus = re.search("(a|(?<![gq])u)$", stem)
    return stem + {"a": "á", "e": "ê", "i": "í" if hiatus else "i"}[theme]
