"""Derives the lists of verbs, modern words and old spellings, by contrasting modern books with old ones."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.conjugation import IRREGULAR_VERBS, conjugate
from entrelinhas.analysis.language.respelling import (
    LIKELY,
    POSSIBLE,
    apply_certain,
    drop_needless_accents,
    respell,
)
from entrelinhas.analysis.language.training.corpora import Word

# A word before lo or la is a cut verb, and one beside an apostrophe may be cut too.
_WORD = re.compile(
    r"(?<![\w'’\u00ad])[a-zçáéíóúâêôãõàèìòùü]{1,30}(?![\w'’\u00ad]|-l[oa]s?\b|(?<=l)-[oa]s?\b|-\s)"
)
_OLD_PRONOUNS = ("elle", "ella", "aquelle", "aquella")
# Model-written: where the rules would choose wrongly or not at all.
_OLD = dict(
    pair.split(">")
    for pair in """
    á>à ja>já has>hás joven>jovem ceo>céu máo>mau máos>maus máu>mau nú>nu apoz>após apos>após he>é ha>há hade>há-de cousa>coisa cousas>coisas dous>dois paiz>país quasi>quase hum>um huma>uma
    sómente>somente tres>três pae>pai paes>pais sam>são tam>tão áquelle>àquele áquella>àquela áquelles>àqueles
    áquellas>àquelas áquillo>àquilo taboa>tábua taboas>tábuas mãy>mãe póde>pode poude>pôde peior>pior
    peor>pior sancto>santo sancta>santa theor>teor hontem>ontem ahi>aí comsigo>consigo comtigo>contigo
    comnosco>conosco comvosco>convosco noute>noite noutes>noites tambem>também alem>além ninguem>ninguém
    """.split()  # noqa: SIM905
)
_MODERN = re.compile(
    "connosco|comummente|ás|factos?|dilação|legação|mergulhão|gaja|(capt|opt)(?!i[vm]).*"
    "|(pact|apt|inapt|rapt|rept|cact|fict|facç|ficç|secç|contact|intact|fret|garup).*"
)


def _count(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(_WORD.findall(text.lower()))
    return counts


def _modern_form(word: str, modern: Counter[str], old: Counter[str], forms: Container[str]) -> str | None:
    """Return the word's modern spelling if the counts show that it is not one itself."""
    if word in _OLD or word in forms or _MODERN.fullmatch(word):
        return _OLD.get(word)

    def rank(other: str) -> float | None:
        if other in _OLD or drop_needless_accents(other) != other:
            return None
        if apply_certain(other) == other and modern[other] > max(modern[word], 1):
            return -modern[other]
        return 0 if other in forms and not modern[word] else None

    plain = drop_needless_accents(word)
    if plain != word and (modern[plain] or plain in forms) and not old[plain] > modern[plain]:
        return plain
    if old[word] > modern[word]:
        if likely := respell(word, LIKELY, rank, depth=2):
            return likely if modern[likely] >= 3 * modern[word] else None
        guess = respell(word, LIKELY + POSSIBLE, rank, depth=2 if old[word] > 2 and len(word) > 5 else 1)
        if guess is None or len(word) < 3:
            return None
        is_preferred = old[word] > old[guess] and modern[guess] >= 5 * modern[word]
        is_outnumbered = old[word] > 2 * modern[word] + 1 and modern[guess] >= 20 * (modern[word] + 1)
        return guess if is_preferred or is_outnumbered else None
    if apply_certain(word) != word or re.search("[cp][tç]", word):
        return respell(word, LIKELY[:1], rank, depth=1)
    return plain if plain != word else None


def _find_verbs(modern: Counter[str], old: Counter[str], annotated: set[str]) -> list[str]:
    """Accept an infinitive when a treebank has it, or when the books have several of its forms."""
    guesses = {re.sub("ndo$", "r", word) for word in modern if re.search("..[aei](r|ndo)$", word)}
    # Such as "fizer" and "quer", which only look like infinitives.
    irregular = {form for verb in IRREGULAR_VERBS for form in conjugate(verb).values()} - set(IRREGULAR_VERBS)
    frequency = {}
    for verb in sorted((guesses | annotated) - irregular):
        if not re.fullmatch("[a-zç]*([aei]r|p[oô]r)", verb) or _modern_form(verb, modern, old, ()):
            continue
        forms = conjugate(verb)
        # Nouns end like the present tense and like participles, and -er verbs like -ir verbs in the imperfect.
        telling = {form for form in forms.values() if re.search("(r|ndo|[oei]u|ram|vam?|sse)$", form)}
        needed = (verb not in annotated) + (verb not in modern) + (2 if len(verb) < 6 else 1)
        if sum(form in modern for form in telling) >= needed:
            frequency[verb] = sum(modern[form] for form in telling)
    return sorted(frequency, key=lambda verb: -frequency[verb])


def write_word_lists(books: list[str], sentences: list[list[Word]]) -> None:
    modern = _count(" ".join(word.form for word in sentence) for sentence in sentences)
    edited = set(modern)
    old: Counter[str] = Counter()
    for book in books:
        counts = _count([book])
        is_old = sum(counts[pronoun] for pronoun in _OLD_PRONOUNS) > counts["ele"] + counts["ela"]
        (old if is_old else modern).update(counts)

    annotated = {
        word.lemma for words in sentences for word in words if word.lemma and word.pos in ("VERB", "AUX")
    }
    verbs = _find_verbs(modern, old, annotated)
    forms = {form for verb in verbs for form in conjugate(verb).values()}
    spellings = {
        word: spelling
        for word in sorted({*modern, *old, *_OLD})
        if (spelling := _modern_form(word, modern, old, forms))
    }
    word_lists.write("verbs", verbs)
    word_lists.write("old", (f"{word} {spelling}" for word, spelling in spellings.items()))
    attested = (word for word, count in modern.most_common() if count > 1 or word in edited)
    word_lists.write("modern", (word for word in attested if word not in spellings))
