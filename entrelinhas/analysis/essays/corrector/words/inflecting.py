"""The same word in another number, gender or person."""

from collections.abc import Iterator

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon
from entrelinhas.analysis.language.conjugation import conjugate, readings

Pairs = list[tuple[str, str]]


def _pairs(text: str) -> Pairs:
    return [(pair.partition(">")[0], pair.partition(">")[2]) for pair in text.split()]


def _reverse(pairs: Pairs) -> Pairs:
    return [(new, old) for old, new in pairs]


_PLURAL_ENDINGS = _pairs(
    "a>as e>es o>os i>is u>us à>às ã>ãs é>és ó>ós ão>ões ão>ães m>ns r>res z>zes ês>eses ís>íses al>ais "
    "el>eis el>éis ol>óis ul>uis il>is il>eis iz>ízes"
)
_FEMININE_ENDINGS = _pairs("o>a os>as or>ora ores>oras ês>esa eses>esas eu>eia eus>eias")
_PLURAL_WORDS = _pairs("qualquer>quaisquer mal>males")
_FEMININE_WORDS = [
    *_pairs("um>uma uns>umas num>numa algum>alguma alguns>algumas nenhum>nenhuma ao>à aos>às dois>duas"),
    *_pairs("bom>boa bons>boas mau>má maus>más seu>sua seus>suas meu>minha meus>minhas meio>meia"),
    *(
        (f"{stem}e{plural}", f"{stem}a{plural}")
        for root in ("el", "ess", "est", "aquel")
        for stem in (root, f"d{root}", f"n{root}")
        for plural in ("", "s")
    ),
]
_NOMINAL = {
    Edit.PLURAL: (dict(_PLURAL_WORDS), _PLURAL_ENDINGS),
    Edit.SINGULAR: (dict(_reverse(_PLURAL_WORDS)), _reverse(_PLURAL_ENDINGS)),
    Edit.FEMININE: (dict(_FEMININE_WORDS), _FEMININE_ENDINGS),
    Edit.MASCULINE: (dict(_reverse(_FEMININE_WORDS)), _reverse(_FEMININE_ENDINGS)),
}
# They look inflected, and are not.
_INVARIABLE = frozenset(
    {
        "de",
        "que",
        "se",
        "e",
        "é",
        "para",
        "como",
        "mas",
        "mais",
        "pois",
        "não",
        "sem",
        "com",
        "em",
        "por",
        "ou",
    }
)
_HE, _THEY, _WE = "Number=Sing|Person=3", "Number=Plur|Person=3", "Number=Plur|Person=1"
_PERSONS = {
    Edit.VERB_PLURAL: ([_HE], _THEY),
    Edit.VERB_SINGULAR: ([_THEY, _WE], _HE),
    Edit.VERB_WE: ([_HE, _THEY], _WE),
}


def inflected(word: str, lexicon: Lexicon) -> Iterator[tuple[Edit, str]]:
    if word not in _INVARIABLE:
        for edit, (words, endings) in _NOMINAL.items():
            forms = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
            if form := words.get(word) or lexicon.commonest(forms):
                yield edit, form
    verb, hyphen, pronoun = word.partition("-")
    found = list(readings(verb))
    for edit, (persons, wanted) in _PERSONS.items():
        forms = [
            conjugate(reading.verb).get(reading.morph.replace(person, wanted), verb)
            for reading in found
            for person in persons
            if person in reading.morph and "Pqp" not in reading.morph
        ]
        if form := lexicon.commonest(form for form in forms if form != verb):
            yield edit, form + hyphen + pronoun
    # The final r is silent, so "estar" is written "está", and "discutir" "discuti".
    infinitives = {reading.verb for reading in found}
    spoken = word[:-1] + word[-1].translate(str.maketrans("áê", "ae")) + "r"
    if spoken in infinitives and not hyphen:
        yield Edit.INFINITIVE, spoken
