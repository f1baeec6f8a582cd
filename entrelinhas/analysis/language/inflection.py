"""The gender, number and diminutive forms of a noun or adjective."""

import re

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.respelling import PLAIN_VOWELS
from entrelinhas.analysis.language.spelling import modernise


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(">") for pair in text.split())


# All the lists are model-written.
_FEMININES = _pairs(
    """
    avô>avó bisavô>bisavó bom>boa mau>má nu>nua cru>crua réu>ré judeu>judia ilhéu>ilhoa rei>rainha
    herói>heroína ator>atriz imperador>imperatriz embaixador>embaixatriz conde>condessa visconde>viscondessa
    duque>duquesa barão>baronesa príncipe>princesa abade>abadessa poeta>poetisa profeta>profetisa
    sacerdote>sacerdotisa cônsul>consulesa monge>monja mestre>mestra parente>parenta hóspede>hóspeda
    infante>infanta moleque>moleca rapaz>rapariga juiz>juíza deus>deusa espanhol>espanhola andaluz>andaluza
    galo>galinha sinhô>sinhá nhô>nhá patrão>patroa leão>leoa ladrão>ladra sultão>sultana irmão>irmã órfão>órfã
    cristão>cristã cidadão>cidadã alemão>alemã pagão>pagã aldeão>aldeã ancião>anciã anão>anã são>sã vão>vã
    cortesão>cortesã vilão>vilã campeão>campeã artesão>artesã catalão>catalã castelão>castelã
    solteirão>solteirona valentão>valentona chorão>chorona brincalhão>brincalhona
    """
)
_PLURALS = _pairs("mal>males cônsul>cônsules caráter>caracteres qualquer>quaisquer deus>deuses cais>cais")
_PLURAL_IN_AOS = re.compile(
    "mão|irmão|órfão|cristão|cidadão|pagão|grão|chão|são|vão|órgão|bênção|sótão|artesão|cortesão|ancião|aldeão"
)
_PLURAL_IN_AES = re.compile("cão|pão|alemão|capitão|capelão|escrivão|tabelião|charlatão|sacristão|catalão")
# Where the genders derived from the texts are wrong.
_NO_FEMININE = re.compile(
    "agrado|amor|ano|aro|bando|barco|barranco|bicho|bico|bolo|braço|cabeço|caldo|cano|cargo|carinho|casaco|casco"
    "|cavalo|cesto|cigarro|cimo|copo|correio|cortiço|cunho|desenho|dor|espinho|estado|fado|favo|figo|fruto|giro"
    "|gorro|horto|juízo|lábio|lenho|linho|madeiro|maio|manto|milho|modo|novelo|oratório|palmo|papo|partido|pinho"
    "|poço|ponto|prato|ramo|ribeiro|rito|rumo|sino|soldado|solo|tampo|tango|tecido|tesouro|teto|tormento|trevo"
    "|vaso|verbo|verso|vestido"
)
_HAS_FEMININE = re.compile(
    "aluno|amo|burro|cantor|defunto|editor|feitor|gato|inimigo|leitor|lobo|maldito|ministro|mísero|pato|porco|preso"
    "|bruxo|forro|liberto|secretário|senhor|sobrinho|sogro|velhaco"
)
# Words that only look like diminutives.
_NOT_DIMINUTIVE = re.compile(
    "(?:marinh|caminh|vizinh|farinh|galinh|rainh|linh|vinh|minh|pinh|ninh|tinh|cozinh|carinh|sobrinh|bainh|padrinh"
    "|madrinh|moinh|espinh|sardinh|campainh|andorinh|ladainh|focinh|toucinh|colarinh|golfinh|cominh|alinh|meirinh"
    "|pelourinh|adivinh|daninh|mesquinh|fuinh|doninh|arminh|cadinh|ancinh|calcinh|camisinh)[oa]"
)
_COMMON = 3000  # rank
_PREPOSITIONS = frozenset({"de", "do", "da", "dos", "das", "em", "sem", "a", "e"})


def plural(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    if word.endswith("ão"):
        ending = (
            "ãos" if _PLURAL_IN_AOS.fullmatch(word) else "ães" if _PLURAL_IN_AES.fullmatch(word) else "ões"
        )
        return word[:-2] + ending
    if re.search("[áêéó]s$", word):
        return word[:-2] + word[-2].translate(PLAIN_VOWELS) + "ses"
    if re.search("[au]iz$", word):
        return word[:-2] + "ízes"
    if word.endswith("l"):
        is_last_stressed = word == word.translate(PLAIN_VOWELS)
        endings = {"el": "éis", "ol": "óis", "il": "is"} if is_last_stressed else {"il": "eis"}
        return word[:-2] + endings.get(word[-2:], word[-2:-1] + "is")
    if word.endswith(("r", "z", "ís")):
        return word + "es"
    return word if word.endswith(("s", "x")) else re.sub("m$", "n", word) + "s"


def regular_feminine(word: str) -> str | None:
    """Return the form that the feminine would have, whether or not the word has one."""
    for old, new in (("o", "a"), ("or", "ora"), ("ês", "esa"), ("eu", "eia")):
        if word.endswith(old) and not word.endswith("ão"):
            return word.removesuffix(old) + new
    return None


def _feminine(word: str) -> str | None:
    if word in _FEMININES:
        return _FEMININES[word]
    has_none = _NO_FEMININE.fullmatch(word) or (
        word in word_lists.genders() and not _HAS_FEMININE.fullmatch(word)
    )
    return None if has_none else regular_feminine(word)


def _diminutives(word: str, gender: str) -> set[str]:
    """Return the singular and plural in -zinho and, where the word allows it, in -inho."""
    plain = word.translate(PLAIN_VOWELS)
    vowel = word[-1] if word[-1] in "oa" and not word.endswith("ão") else None
    # Livrinho belongs to livro, not to livre.
    is_taken = word[-1] == "e" and word_lists.modern_words().get(word[:-1] + "o", _COMMON) < _COMMON
    if re.search("[^aeiouã][oae]$|[gq]u[ae]$|[sz]$", word) and not is_taken:
        stem = re.sub("[oae]$", "", plain)
        if vowel:
            stem = re.sub("ç$", "c", re.sub("c$", "qu", re.sub("g$", "gu", stem)))
        ending = "inh" + (vowel or ("a" if gender == "f" else "o"))
        short = set() if _NOT_DIMINUTIVE.fullmatch(stem + ending) else {stem + ending, stem + ending + "s"}
        if word[-1] in "sz":
            return short
    else:
        short = set()
    ending = "zinha" if gender == "f" else "zinho"
    singular = re.sub("m$", "n", plain) + ending
    plurals = {singular + "s", plural(word).translate(PLAIN_VOWELS).removesuffix("s") + ending + "s"}
    return short | (set() if _NOT_DIMINUTIVE.fullmatch(singular) else {singular, *plurals})


def _compound(words: list[str]) -> set[str]:
    """Inflect the first word, and the second with it unless a preposition joins them: senhoras-moças."""
    head, second, *rest = words
    forms = {(plural(head), second)}
    if second not in _PREPOSITIONS:
        forms |= {(plural(head), plural(second)), (head, plural(second))}
        first, other = _feminine(head), _feminine(second) or second
        if first:
            forms |= {(first, other), (plural(first), plural(other))}
    return {"-".join([*pair, *rest]) for pair in forms}


def inflections(lemma: str) -> frozenset[str]:
    """Return the forms of a noun or adjective in modern lower case, itself included."""
    word = modernise(lemma)
    parts = word.split("-")
    if not all(part.isalpha() and len(part) > 1 for part in parts[:2]):
        return frozenset({word})
    if len(parts) > 1:
        return frozenset({word, *map(modernise, _compound(parts))})
    feminine = _feminine(word)
    genders = word_lists.genders().get(word, "f" if re.search("(a|ã|ção|dade|gem)$", word) else "m")
    bases = [(word, "m"), (feminine, "f")] if feminine else [(word, gender) for gender in genders]
    forms = {form for base, gender in bases for form in (base, plural(base), *_diminutives(base, gender))}
    return frozenset(form for form in forms if modernise(form) == form)
