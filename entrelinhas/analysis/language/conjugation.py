"""Every form of a verb, and the verbs of which a word can be a form.

The treebanks are newspaper text, with almost no second person or simple pluperfect. Novels are full of both.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.irregular_verbs import IRREGULAR, LIKE_EAR, OPENING_U, Parts


class Reading(NamedTuple):
    verb: str
    morph: str


_PERSONS = [f"Number={number}|Person={person}" for number in ("Sing", "Plur") for person in (1, 2, 3)]
_PARTICIPLES = {
    "o": "Masc|Number=Sing",
    "a": "Fem|Number=Sing",
    "os": "Masc|Number=Plur",
    "as": "Fem|Number=Plur",
}
IRREGULAR_VERBS = {
    (prefix + verb.replace("ô", "o") if prefix else verb): (prefix, parts)
    for verb, parts in IRREGULAR.items()
    for prefix in ["", *parts.prefixes.split()]
}
# Only verbs this short can change within their first two letters: ser, foi; dormir, durmo.
_SHORT_VERB = 6


def _add(stem: str, endings: str) -> list[str]:
    return [stem + ending.strip("-") for ending in endings.split()]


def _same_sound(stem: str, theme: str) -> str:
    """Respell the stem for an ending of the other vowel class: ficar, fique; vencer, venço."""
    changes = {"c": "qu", "g": "gu", "ç": "c"} if theme == "a" else {"c": "ç", "gu": "g", "g": "j"}
    return next((stem.removesuffix(old) + new for old, new in changes.items() if stem.endswith(old)), stem)


def _present(verb: str, stem: str, theme: str) -> list[str]:
    if theme == "a":
        stressed = stem[:-1] + "ei" if verb.endswith("ear") or verb in LIKE_EAR else stem
        return [*_add(stressed, "o as a"), *_add(stem, "amos ais"), stressed + "am"]
    first = _same_sound(stem, theme)
    if theme == "e":
        singular = _add(stem[:-1], "óis ói") if verb.endswith("oer") else _add(stem, "es e")
        return [first + "o", *singular, *_add(stem, "emos eis em")]
    if re.search("(a|(?<![gq])u)$", stem):
        return [stem + ("io" if stem.endswith("a") else "o"), *_add(stem, "is i ímos ís em")]
    first = re.sub("o(?=[^aeiou]+$)", "u", re.sub("e(?=[^aeiou]+$)", "i", first))
    stressed = re.sub("u(?=[^u]+$)", "o", stem) if verb in OPENING_U else stem
    third = stressed if verb.endswith("uzir") else stressed + "e"
    return [first + "o", stressed + "es", third, *_add(stem, "imos is"), stressed + "em"]


def _tenses(verb: str) -> dict[str, list[str]]:
    prefix, parts = IRREGULAR_VERBS.get(verb, ("", Parts("")))
    infinitive = verb.replace("ô", "o")
    stem, theme = infinitive[:-2], infinitive[-2]
    hiatus = bool(re.search("([ao]|(?<![gq])u)$", stem)) and theme in "ei"
    i = "í" if hiatus else "i"

    present = _add(prefix, parts.present) or _present(verb, stem, theme)
    if prefix and parts.present.startswith(("tenho", "venho")):
        present[1:3] = [present[1][:-3] + "éns", present[2][:-2] + "ém"]
    if parts.subjunctive:
        subjunctive = _add(prefix, parts.subjunctive)
    elif theme == "a":
        stressed, plain = _same_sound(present[0][:-1], theme), _same_sound(stem, theme)
        subjunctive = [*_add(stressed, "e es e"), *_add(plain, "emos eis"), stressed + "em"]
    else:
        subjunctive = _add(present[0][:-1], "a as a amos ais am")

    regular = {"a": f"{_same_sound(stem, theme)}ei {stem}ou {stem}a", "e": f"{stem}{i} {stem}eu {stem}e"}
    first, third, perfect = (
        _add(prefix, parts.preterite) or regular.get(theme, f"{stem}{i} {stem}iu {stem}{i}").split()
    )
    accents = {"a": "á", "e": "é" if parts.preterite else "ê", "o": "ô"}
    marked, unmarked = perfect[:-1] + accents.get(perfect[-1], "í"), re.sub("í$", "i", perfect)
    was, were = _add(prefix, parts.imperfect) or _add(stem, "ava ávamos" if theme == "a" else f"{i}a íamos")
    future = prefix + parts.future_stem if parts.future_stem else infinitive
    stressed_infinitive = f"{stem}{i}r" if theme == "i" else infinitive

    def past(plain: str, accented: str) -> list[str]:
        return [*_add(plain, "- s -"), accented + "mos", accented[:-1] + "eis", plain + "m"]

    def inflected(bare: str, plain: str, before_e: str) -> list[str]:
        return [bare, before_e + "es", bare, plain + "mos", plain + "des", before_e + "em"]

    return {
        "Mood=Ind|{}|Tense=Pres|VerbForm=Fin": present,
        "Mood=Ind|{}|Tense=Past|VerbForm=Fin": [
            first,
            perfect + "ste",
            third,
            *_add(perfect, "mos stes ram"),
        ],
        "Mood=Ind|{}|Tense=Imp|VerbForm=Fin": past(was, were.removesuffix("mos")),
        "Mood=Ind|{}|Tense=Pqp|VerbForm=Fin": past(perfect + "ra", marked + "ra"),
        "Mood=Ind|{}|Tense=Fut|VerbForm=Fin": _add(future, "ei ás á emos eis ão"),
        "Mood=Cnd|{}|VerbForm=Fin": past(future + "ia", future + "ía"),
        "Mood=Sub|{}|Tense=Pres|VerbForm=Fin": subjunctive,
        "Mood=Sub|{}|Tense=Imp|VerbForm=Fin": past(perfect + "sse", marked + "sse"),
        "Mood=Sub|{}|Tense=Fut|VerbForm=Fin": inflected(unmarked + "r", unmarked + "r", perfect + "r"),
        "{}|VerbForm=Inf": inflected(verb, infinitive, stressed_infinitive),
    }


@lru_cache(maxsize=2048)
def conjugate(verb: str) -> dict[str, str]:
    """Return the verb's forms by their Universal Dependencies features."""
    tenses = _tenses(verb)
    forms = {
        sys.intern(tense.format(person)): form
        for tense, row in tenses.items()
        for person, form in zip(_PERSONS, row, strict=True)
    }
    present = ["", "", "sê", "", "sedes"] if verb == "ser" else next(iter(tenses.values()))
    forms["Mood=Imp|Number=Sing|Person=2|VerbForm=Fin"] = present[2]
    forms["Mood=Imp|Number=Plur|Person=2|VerbForm=Fin"] = present[4][:-1]
    forms["VerbForm=Inf"] = verb
    forms["VerbForm=Ger"] = verb.replace("ô", "o")[:-1] + "ndo"
    prefix, parts = IRREGULAR_VERBS.get(verb, ("", Parts("")))
    regular = re.sub("([ao]|(?<![gq])u)id$", r"\1íd", verb[:-2] + ("ad" if verb.endswith("ar") else "id"))
    participle = prefix + parts.participle_stem if parts.participle_stem else regular
    for ending, features in _PARTICIPLES.items():
        forms[f"Gender={features}|VerbForm=Part"] = participle + ending
    return forms


@cache
def _verbs_by_form(initials: str | None) -> dict[str, tuple[str, ...]]:
    """Index the long verbs with these first two letters, or for None the short verbs."""
    index: dict[str, tuple[str, ...]] = {}
    for verb in word_lists.verbs():
        if initials == (None if len(verb) <= _SHORT_VERB else verb[:2]):
            # Most forms have one verb, and share this tuple.
            alone = (verb,)
            for form in set(conjugate(verb).values()):
                index[form] = index[form] + alone if form in index else alone
    return index


def verbs_of(word: str) -> list[str]:
    """Return the known verbs that have this form."""
    initials = word[:2] if re.match("[a-zç]{2}", word) else ""
    return [*_verbs_by_form(None).get(word, ()), *_verbs_by_form(initials).get(word, ())]


def readings(word: str) -> Iterator[Reading]:
    """Yield each way of reading a word in modern lower case as a form of a known verb."""
    for verb in verbs_of(word):
        yield from (Reading(verb, morph) for morph, form in conjugate(verb).items() if form == word)
