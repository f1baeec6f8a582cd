"""Makes a line of dialogue of a sentence, keeping its tree true."""

from random import Random

from entrelinhas.analysis.language.conjugation import conjugate
from entrelinhas.analysis.language.training.novel_people import new_person
from entrelinhas.analysis.language.training.novel_style import (
    INTERJECTIONS,
    SPEECH_VERBS,
    THIRD_PAST,
)
from entrelinhas.analysis.language.training.trees import Tree, new_mark, new_node

# Model-written.
_SAYING = (
    *SPEECH_VERBS, "dizer", "dizer", "replicar", "retorquir", "continuar", "prosseguir", "atalhar", "bradar",
    "repetir", "observar", "interromper", "acrescentar", "balbuciar", "pensar", "insistir", "volver",
    "suspirar", "redarguir", "concluir", "ponderar", "ordenar", "resmungar", "interrogar", "indagar",
)  # fmt: skip
_CALLED = ("pai", "mãe", "filho", "filha", "amigo", "sinhá", "menina", "doutor", "rapaz", "senhora", "senhor")
_MANNERS = ("sorrindo", "chorando", "erguendo-se", "suspirando", "tremendo", "rindo", "aproximando-se")
_ANSWERS = (
    "sim/INTJ",
    "não/INTJ",
    "sim/ADV",
    "não/ADV",
    "nada/PRON",
    "obrigado/ADJ",
    "vamos/VERB",
    "adeus/INTJ",
)


def _address(tree: Tree, random: Random) -> None:
    """Call someone at the start of the sentence, after its main word, or at its end."""
    root = tree.root
    called = new_person("vocative", root, random, is_plural=random.random() < 0.15)
    if random.random() < 0.4:
        called = [new_node(random.choice(_CALLED), "NOUN", "vocative", root)]
    comma = new_mark(called[-1], random, ",")
    chance, after_root = random.random(), tree.index(root) + 1
    if chance < 0.3:
        tree.put(0, [*called, comma])
    elif chance < 0.55 and after_root < len(tree) - 1 and tree[after_root].word.pos != "PUNCT":
        tree.put(after_root, [comma, *called, new_mark(called[-1], random, ",")])
    else:
        tree.put(len(tree) - 1, [comma, *called])


def _report(tree: Tree, random: Random) -> None:
    """Close the sentence with who spoke it. As in Bosque, the verb of saying is the root."""
    speech, lemma = tree.root, random.choice(_SAYING)
    tense = THIRD_PAST if random.random() < 0.85 else THIRD_PAST.replace("Past", "Imp")
    verb = new_node(
        conjugate(lemma)[tense] + ("-lhe" if random.random() < 0.15 else ""), "VERB", "root", None
    )
    speech.head, speech.dep = verb, "parataxis"
    clause = [verb, *new_person("nsubj", verb, random)]
    if random.random() < 0.15:
        clause[1:] = [new_node(random.choice(["ele", "ela"]), "PRON", "nsubj", verb)]
    if random.random() < 0.25:
        manner = new_node(random.choice(_MANNERS), "VERB", "advcl", verb)
        clause += [new_mark(manner, random, ","), manner] if random.random() < 0.5 else [manner]
    marks = random.choice(["!", "?", "...", ",", ",", "—", "! —", "? —", ", —"]).split()
    tree[-1:] = [*(new_mark(speech, random, mark) for mark in marks), *clause, new_mark(verb, random, ".")]


def as_speech(tree: Tree, random: Random) -> None:
    """Take a sentence that ends in a full stop."""
    if random.random() < 0.15:
        form, pos = random.choice(_ANSWERS).split("/")
        tree[:-1] = [answer := new_node(form, pos, "root", None)]
        tree[-1].head = answer
    if random.random() < (0.4 if len(tree) > 2 else 0.8):
        _address(tree, random)
    if random.random() < 0.25:
        cry = new_node(random.choice(INTERJECTIONS), "INTJ", "discourse", tree.root)
        tree.put(0, [cry, new_mark(cry, random, ",", "!")])
    tree.put(0, [new_mark(tree.root, random, "—")])
    if random.random() < 0.5:
        _report(tree, random)
    else:
        tree[-1] = new_mark(tree.root, random, ".", ".", "!", "?", "...")
