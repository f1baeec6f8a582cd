"""Rebuilds newspaper sentences as a novel would have them, keeping their trees true."""

from random import Random

from entrelinhas.analysis.language.conjugation import conjugate
from entrelinhas.analysis.language.training.corpora import Word
from entrelinhas.analysis.language.training.novel_style import (
    INTERJECTIONS,
    SPEECH_VERBS,
    THIRD_PAST,
    recast_person,
    recast_words,
)
from entrelinhas.analysis.language.training.trees import Node, Tree

# Model-written.
_SAYING = (
    *SPEECH_VERBS, "dizer", "dizer", "replicar", "retorquir", "continuar", "prosseguir", "atalhar", "bradar",
    "repetir", "observar", "interromper", "acrescentar", "balbuciar", "pensar", "insistir", "volver",
    "suspirar", "redarguir", "concluir", "ponderar", "ordenar", "resmungar", "interrogar", "indagar",
)  # fmt: skip
_NAMES = ("Maria", "Jorge", "Helena", "Augusto", "Luísa", "Carlos", "Amélia", "Estácio", "Simão", "Rosa")
_CALLED = ("pai", "mãe", "filho", "filha", "amigo", "sinhá", "menina", "doutor", "rapaz", "senhora", "senhor")
_QUALITIES = ("pobre", "infeliz", "miserável", "jovem", "gentil", "fiel", "velho", "mísero", "belo", "nobre")
_MANNERS = ("sorrindo", "chorando", "erguendo-se", "suspirando", "tremendo", "rindo", "aproximando-se")
_SUBJECTS = ("nsubj", "nsubj:pass")


def _node(form: str, pos: str, dep: str, head: Node | None) -> Node:
    return Node(Word(form, pos=pos), dep, head)


def _mark(head: Node, random: Random, *forms: str) -> Node:
    return _node(random.choice(forms), "PUNCT", "punct", head)


def _person(dep: str, head: Node, random: Random) -> list[Node]:
    """Make a name, or a noun with its article and perhaps an adjective."""
    if random.random() < 0.3:
        return [_node(random.choice(_NAMES), "PROPN", dep, head)]
    article, gender = random.choice([("o", "Masc"), ("a", "Fem")])
    noun = Node(recast_person(Word("pessoa", None, "NOUN", f"Gender={gender}"), random), dep, head)
    quality = random.choice(_QUALITIES)
    quality = quality[:-1] + article if quality.endswith("o") else quality
    before = [_node(quality, "ADJ", "amod", noun)] if random.random() < 0.2 else []
    if dep != "vocative":
        before.insert(0, _node(article, "DET", "det", noun))
    elif random.random() < 0.4:
        before.insert(0, _node("meu" if article == "o" else "minha", "DET", "det", noun))
    return [*before, noun]


def _move_subjects(tree: Tree, random: Random) -> None:
    """Drop some subjects, and put others after their verb: "Entrou o escravo", "Tinha ela uma filha"."""
    for subject in [node for node in tree if node.dep in _SUBJECTS]:
        head = subject.head
        if head is None or subject not in tree or "PronType=Rel" in (subject.word.morph or ""):
            continue
        if subject.word.form in ("que", "quem", "qual") or tree.index(subject) > tree.index(head):
            continue
        verb = next(iter(tree.children(head, "cop", "aux", "aux:pass")), head)
        has_object = bool(tree.children(head, "obj", "ccomp", "xcomp"))
        chance = random.random()
        if chance < 0.15:
            tree.cut(subject)
        elif chance < (0.3 if has_object else 0.5) and len(tree.phrase(subject)) < (5 if has_object else 12):
            phrase = tree.cut(subject)
            after = head if verb is not head and random.random() < 0.3 else verb
            tree.put(tree.index(after) + 1, phrase)
            if after is head and not has_object and (ahead := tree.children(head, "obl", "advmod")):
                _bring_forward(tree, ahead[0], subject, random)


def _bring_forward(tree: Tree, adjunct: Node, subject: Node, random: Random) -> None:
    """Put a short adjunct between the verb and its late subject: "Entrou na sala o escravo"."""
    if tree.index(adjunct) > tree.index(subject) and len(tree.phrase(adjunct)) < 5 and random.random() < 0.5:
        phrase = tree.cut(adjunct)
        tree.put(tree.index(tree.phrase(subject)[0]), phrase)


def _shorten(tree: Tree, random: Random) -> None:
    """Put adjectives before their nouns, and make clitics of objects: "castigou-a"."""
    for node in list(tree):
        head = node.head
        if head is None or node not in tree or tree.index(node) < tree.index(head):
            continue
        if node.dep == "amod" and tree.index(node) == tree.index(head) + 1:
            if len(tree.phrase(node)) == 1 and random.random() < 0.25:
                tree.put(tree.index(head), tree.cut(node))
        elif node.dep == "obj" and head.word.form[-1] in "aeiu" and "-" not in head.word.form:
            is_chosen = random.random() < 0.12
            if is_chosen:
                tree.cut(node)
                clitic = random.choice(["-o", "-a", "-o", "-a", "-os", "-as", "-me"])
                head.word = head.word._replace(form=head.word.form + clitic)


def _address(tree: Tree, random: Random) -> None:
    """Call someone at the start or the end of the sentence."""
    root = tree.root
    called = _person("vocative", root, random)
    if random.random() < 0.4:
        called = [_node(random.choice(_CALLED), "NOUN", "vocative", root)]
    comma = _mark(called[-1], random, ",")
    if random.random() < 0.4:
        tree.put(0, [*called, comma])
    else:
        tree.put(len(tree) - 1, [comma, *called])


def _report(tree: Tree, random: Random) -> None:
    """Close the sentence with who spoke it. As in Bosque, the verb of saying is the root."""
    speech, lemma = tree.root, random.choice(_SAYING)
    tense = THIRD_PAST if random.random() < 0.85 else THIRD_PAST.replace("Past", "Imp")
    verb = _node(conjugate(lemma)[tense] + ("-lhe" if random.random() < 0.15 else ""), "VERB", "root", None)
    speech.head, speech.dep = verb, "parataxis"
    clause = [verb, *_person("nsubj", verb, random)]
    if random.random() < 0.15:
        clause[1:] = [_node(random.choice(["ele", "ela"]), "PRON", "nsubj", verb)]
    if random.random() < 0.25:
        manner = _node(random.choice(_MANNERS), "VERB", "advcl", verb)
        clause += [_mark(manner, random, ","), manner] if random.random() < 0.5 else [manner]
    marks = random.choice(["!", "?", "...", ",", ",", "—", "! —", "? —", ", —"]).split()
    tree[-1:] = [*(_mark(speech, random, mark) for mark in marks), *clause, _mark(verb, random, ".")]


def _as_speech(tree: Tree, random: Random) -> None:
    if random.random() < 0.4:
        _address(tree, random)
    if random.random() < 0.25:
        cry = _node(random.choice(INTERJECTIONS), "INTJ", "discourse", tree.root)
        tree.put(0, [cry, _mark(cry, random, ",", "!")])
    tree.put(0, [_mark(tree.root, random, "—")])
    if random.random() < 0.5:
        _report(tree, random)
    else:
        tree[-1] = _mark(tree.root, random, ".", ".", "!", "?", "...")


def _tree(sentence: list[Word], random: Random) -> Tree:
    tree = Tree.of(recast_words(sentence, random))
    _move_subjects(tree, random)
    _shorten(tree, random)
    return tree


def _is_closed(tree: Tree) -> bool:
    return len(tree) > 2 and tree[-1].word.form == "." and not any(node.head is tree[-1] for node in tree)


def as_in_a_novel(sentence: list[Word], following: list[Word], random: Random) -> list[Word]:
    """Return the sentence in a novel's words and order, perhaps spoken, or run on into the following one."""
    tree = _tree(sentence, random)
    if _is_closed(tree) and len(tree) < 30 and random.random() < 0.15:
        second = _tree(following, random)
        tree[-1] = _mark(second.root, random, ";")
        second.root.dep, second.root.head = "parataxis", tree.root
        tree += second
    if _is_closed(tree) and len(tree) < 20 and random.random() < 0.5:
        _as_speech(tree, random)
    return tree.sentence()
