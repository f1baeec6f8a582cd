"""A noun's lemma, which is the same in every sentence and for both numbers, and never another word."""

import re
from collections.abc import Iterator, Mapping, Sequence

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.inflection import plural

_PLURAL_ENDINGS = (
    ("eses", "ês"), ("ns", "m"), ("ões", "ão"), ("ães", "ão"), ("éis", "el"), ("óis", "ol"), ("is", "l"),
    ("eis", "il"), ("ízes", "iz"), ("es", ""), ("s", ""), ("ases", "ás"),
)  # fmt: skip
# After these, "o" and "a" may well be pronouns: "não o serão", "ele a ama".
_BEFORE_PRONOUN = re.compile(
    "não|nunca|jamais|nem|já|ainda|também|só|que|quem|se|eu|tu|el[ea]s?|ninguém|todos"
)
# Nouns that the network cannot take for anything else, by gender and by whether they are plural.
_STAND_INS = {
    ("m", False): "episódio",
    ("m", True): "episódios",
    ("f", False): "festa",
    ("f", True): "festas",
}
_DETERMINERS = {
    "m": re.compile("no|(?:o|ao|do|pelo|[dn]?um|[dn]?es[st]e|[dn]?aquele|[mts]eu|[nv]osso|outro)s?|[dn]?uns"),
    "f": re.compile("(?:a|à|[dn]a|pela|[dn]?uma|[dn]?es[st]a|[dn]?aquela|minha|[ts]ua|[nv]ossa|outra)s?"),
}


def _singular(word: str, listed: list[str], is_plural: bool) -> str:
    """Of "flor" and "flore", both of which would give "flores", take the treebanks' or the commoner one."""
    guesses = (word.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if word[1:].endswith(old))
    found = [guess for guess in guesses if guess != word and plural(guess) == word]
    if listed[:1] == [word]:
        found = [word, *(guess for guess in found if guess in listed)]
    else:
        found = [guess for guess in found if guess in listed] or (found if is_plural else [])
    ranks = word_lists.modern_words()
    return min(found, key=lambda guess: ranks.get(guess, len(ranks)), default=word)


def noun_lemma(word: str, is_plural: bool, lemmas: Mapping[str, list[str]]) -> str:
    """Take a word in modern lower case, and the treebanks' lemmas by "word TAG".

    A person's regular feminine (escrava) goes to the masculine, unless the treebanks keep it (senhora).
    A word of its own (rapariga, mãe, atriz) never does.
    """
    listed = lemmas.get(f"{word} NOUN", [])
    if listed and not word.isalpha():
        return listed[0]
    head, hyphen, rest = word.partition("-")
    if hyphen and is_plural:
        return f"{_singular(head, [], True)}-{rest if '-' in rest else _singular(rest, [], True)}"
    singular = _singular(word, listed, is_plural)
    is_kept = singular in lemmas.get(f"{singular} NOUN", [])[:1]
    return singular if is_kept else word_lists.masculines().get(singular, singular)


def stand_ins(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Find the verb-like words that a determiner makes nouns ("o serão"), and a noun to read for each."""
    genders = word_lists.verb_like_nouns()
    for place, word in enumerate(words):
        if word not in genders or not place or not _DETERMINERS[genders[word]].fullmatch(words[place - 1]):
            continue
        determiner, is_plural = words[place - 1], word.endswith("s")
        is_doubtful = determiner in ("o", "a", "os", "as") and _BEFORE_PRONOUN.fullmatch(words[place - 2])
        if determiner.endswith("s") == is_plural and not is_doubtful:
            yield place, _STAND_INS[genders[word], is_plural]
