"""Makes the phrases by which a novel names people: "o pobre escravo", "de sua boa e velha ama"."""

from random import Random

from entrelinhas.analysis.language.inflection import plural, regular_feminine
from entrelinhas.analysis.language.training.corpora import Word
from entrelinhas.analysis.language.training.novel_style import recast_person
from entrelinhas.analysis.language.training.trees import Node, new_node

# Model-written.
_NAMES = ("Maria", "Jorge", "Helena", "Augusto", "Luísa", "Carlos", "Amélia", "Estácio", "Simão", "Rosa")
_BEFORE = (
    "pobre", "infeliz", "miserável", "jovem", "gentil", "fiel", "velho", "mísero", "belo", "nobre", "infame",
    "formoso", "cruel", "antigo", "honrado", "desditoso", "pálido", "meigo", "soberbo", "maldito", "humilde",
)  # fmt: skip
_AFTER = (
    "fiel", "velho", "moço", "africano", "ladino", "forro", "robusto", "predileto", "cativo", "escravo",
    "feiticeiro", "cozinheiro", "rebelde", "preto", "boçal", "doméstico", "viúvo", "estrangeiro", "liberto",
)  # fmt: skip
_CONTRACTED = {"de": "d", "em": "n", "por": "pel", "a": "a"}
PREPOSITIONS = (*_CONTRACTED, "com", "para", "contra")


def qualities(noun: Node, random: Random) -> list[Node]:
    """Make one adjective, or two joined by "e", to go before a noun."""
    first, second = (_agreeing(word, noun) for word in random.sample(_BEFORE, 2))
    nodes = [new_node(first, "ADJ", "amod", noun)]
    if random.random() < 0.4:
        other = new_node(second, "ADJ", "conj", nodes[0])
        nodes += [new_node("e", "CCONJ", "cc", other), other]
    return nodes


def _agreeing(word: str, noun: Node) -> str:
    morph = noun.word.morph or ""
    if "Fem" in morph:
        word = {"meu": "minha", "seu": "sua", "um": "uma"}.get(word) or regular_feminine(word) or word
    return plural(word) if "Plur" in morph else word


def _opening(noun: Node, preposition: str | None, random: Random) -> list[Node]:
    determiner = _agreeing(random.choice(["o", "o", "o", "o", "um", "seu", "seu", "meu"]), noun)
    if preposition in _CONTRACTED and determiner in ("o", "a", "os", "as"):
        return [
            new_node((_CONTRACTED[preposition or ""] + determiner).replace("aa", "à"), "ADP", "case", noun)
        ]
    case = [new_node(preposition, "ADP", "case", noun)] if preposition else []
    return [*case, new_node(determiner, "DET", "det", noun)]


def new_person(
    dep: str, head: Node, random: Random, is_plural: bool = False, preposition: str | None = None
) -> list[Node]:
    """Make a name, or a noun with its determiner and perhaps adjectives."""
    if not is_plural and not preposition and random.random() < 0.25:
        return [new_node(random.choice(_NAMES), "PROPN", dep, head)]
    morph = f"Gender={random.choice(['Masc', 'Fem'])}|Number={'Plur' if is_plural else 'Sing'}"
    noun = Node(recast_person(Word("pessoa", None, "NOUN", morph), random), dep, head)
    before = qualities(noun, random) if random.random() < 0.2 else []
    after = [new_node(_agreeing(random.choice(_AFTER), noun), "ADJ", "amod", noun)] * (random.random() < 0.2)
    if dep != "vocative":
        return [*_opening(noun, preposition, random), *before, noun, *after]
    mine = [new_node(_agreeing("meu", noun), "DET", "det", noun)] * (random.random() < 0.4)
    return [*mine, *before, noun]
