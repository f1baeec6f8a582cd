"""Finds in the books what the treebanks do not tell of nouns."""

import re
from collections import Counter

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.conjugation import readings
from entrelinhas.analysis.language.inflection import inflections, regular_feminine
from entrelinhas.analysis.language.training.corpora import Word

# No finite verb follows a contraction. It may follow "o" or "a", which are pronouns too, like "nos".
_CONTRACTIONS = {"m": "(?:[da]o|pelo)s?|no|[dn]um", "f": "(?:[dn]a|à|pela|[dn]uma)s?"}
_BEFORE_PERSON = (
    "pobre|jovem|infeliz|(?:disse|respondeu|perguntou|exclamou|tornou|gritou|murmurou|acudiu) [oa]"
)
_ONLY_VERBS = re.compile("(r|rem|rmos|iria|[iíê]|ou)$")  # as in "ao entrarem" and the old "não no vê"
# Model-written: feminines that are things more often than people.
_THINGS = re.compile(
    "campina|capela|cavalariça|corrida|crítica|fera|ferida|guarda|maça|meia|muda|música|pedreira|presa|prática"
    "|química|quarta|segunda|súcia|travessa"
)
_LEAST_COUNT, _LEAST_SHARE = 3, 0.1


def write_verb_like_nouns(books: list[str], sentences: list[list[Word]]) -> None:
    text = " ".join(books).lower()
    words = [word for sentence in sentences for word in sentence if word.pos not in ("VERB", "AUX")]
    annotated = Counter(word.form.lower() for word in words)
    for adjective in {word.lemma for word in words if word.pos == "ADJ" and word.lemma}:
        annotated.update(dict.fromkeys(inflections(adjective), _LEAST_COUNT))
    after_article = Counter(re.findall(r"(?<![\w-])[oa]s? (?=(\w+))", text))
    genders = {}
    for gender, before in _CONTRACTIONS.items():
        for word, count in Counter(re.findall(rf"(?<![\w-])(?:{before}) (?=(\w+))", text)).items():
            is_new = (
                count >= max(_LEAST_COUNT, _LEAST_SHARE * after_article[word])
                and annotated[word] < _LEAST_COUNT
            )
            if is_new and not _ONLY_VERBS.search(word) and any("Fin" in morph for _, morph in readings(word)):
                genders[word] = gender
    word_lists.write("nouns", (f"{word} {genders[word]}" for word in sorted(genders)))


def write_masculines(books: list[str]) -> None:
    """List the pairs of nouns of which one is said to speak, or is called poor or young."""
    text = " ".join(books)
    people = set(re.findall(rf"\b(?:{_BEFORE_PERSON}) (?=(\w+))", text))
    nouns = Counter(re.findall(r"\b(?:[dna]?o|[dn]?a|uma?) (?=(\w+))", text))
    pairs = ((regular_feminine(word) or "", word) for word in sorted(nouns) if word.islower())
    found = [pair for pair in pairs if people.intersection(pair) and min(map(nouns.__getitem__, pair)) > 1]
    lines = (f"{she} {he}" for she, he in found if she in inflections(he) and not _THINGS.fullmatch(she))
    word_lists.write("masculines", lines)
