"""Rebuilds newspaper sentences as a novel would have them, keeping their trees true."""

import re
from itertools import pairwise
from random import Random

from entrelinhas.analysis.language.conjugation import conjugate
from entrelinhas.analysis.language.training.corpora import Word
from entrelinhas.analysis.language.training.novel_people import PREPOSITIONS, new_person, qualities
from entrelinhas.analysis.language.training.novel_speech import as_speech
from entrelinhas.analysis.language.training.novel_style import recast_words
from entrelinhas.analysis.language.training.trees import Node, Tree, new_mark, new_node, top_of

# Model-written. Only the verb tells whether "o escravo" after it is its subject or its object.
_WITHOUT_OBJECT = (
    "entrar", "entrar", "aparecer", "aparecer", "chegar", "sair", "vir", "surgir", "acudir", "voltar",
    "parar", "assomar", "sorrir", "chorar", "estremecer", "morrer", "cair", "fugir", "dormir", "viver",
    "recuar", "gemer", "tremer", "jazer", "obedecer", "hesitar", "desaparecer", "ajoelhar", "empalidecer",
    "partir",
)  # fmt: skip
_WITH_OBJECT = (
    "chamar", "chamar", "castigar", "beijar", "abraçar", "açoitar", "vender", "comprar", "amar", "matar",
    "encarar", "fitar", "despedir", "prender", "agarrar", "libertar", "maltratar", "ver", "encontrar",
    "avistar", "acompanhar", "amarrar", "empurrar", "salvar", "levar", "deixar", "seguir", "contemplar",
)  # fmt: skip
_BECOMING = ("tornar", "fazer", "fingir", "julgar", "sentir", "declarar", "mostrar", "achar", "dizer")
_SUBJECTS = ("nsubj", "nsubj:pass")
_CLITICS = ("o", "a", "o", "a", "os", "as", "me")


def _objects(tree: Tree, verb: Node) -> list[Node]:
    """Bosque also calls some complements with a preposition objects."""
    return [node for node in tree.children(verb, "obj") if not tree.children(node, "case")]


def _change_actors(tree: Tree, random: Random) -> None:
    """Give some plain clauses a novel's verb, and a person for a subject or an object."""
    for verb in [node for node in tree if "VerbForm=Fin" in (node.word.morph or "")]:
        is_plain = (
            not tree.children(verb, "ccomp", "xcomp", "csubj", "expl", "iobj") and verb.word.form.isalpha()
        )
        if verb.word.pos != "VERB" or verb not in tree or not is_plain or random.random() > 0.4:
            continue
        objects = _objects(tree, verb)
        if len(objects) < len(tree.children(verb, "obj")):
            continue
        forms = conjugate(random.choice(_WITH_OBJECT if objects else _WITHOUT_OBJECT))
        verb.word = verb.word._replace(form=forms.get(verb.word.morph or "", verb.word.form))
        for old in [*tree.children(verb, "nsubj"), *objects]:
            if old.word.pos in ("NOUN", "PROPN") and random.random() < 0.6:
                _replace(tree, old, None, random)


def _replace(tree: Tree, old: Node, preposition: str | None, random: Random) -> None:
    assert old.head is not None
    place, is_plural = tree.index(tree.phrase(old)[0]), "Plur" in (old.word.morph or "")
    tree.cut(old)
    tree.put(place, new_person(old.dep or "", old.head, random, is_plural, preposition))


def _change_complements(tree: Tree, random: Random) -> None:
    """Put a person for a name after a preposition ("de seu senhor"), and "fazer-se" for "tornar-se"."""
    for node in list(tree):
        if node.word.lemma == "tornar" and tree.children(node, "xcomp"):
            forms = conjugate(random.choice(_BECOMING))
            if (morph := node.word.morph or "") in forms:
                node.word = node.word._replace(form=forms[morph] + "-se" * ("-" in node.word.form))
        if (
            node.word.pos != "PROPN"
            or node not in tree
            or node.dep not in ("nmod", "obl", "iobj", "obl:agent")
        ):
            continue
        cases = [(case.word.lemma or "").partition(" ")[0] for case in tree.children(node, "case")]
        is_of_name = node.head is not None and node.head.word.pos == "PROPN"
        if len(cases) == 1 and cases[0] in PREPOSITIONS and cases[0] != "em" and not is_of_name:
            node.word = node.word._replace(morph=random.choice(["Sing", "Sing", "Plur"]))
            if random.random() < 0.6:
                _replace(tree, node, cases[0], random)


def _shorten(tree: Tree, random: Random) -> None:
    """Put adjectives before their nouns, and make clitics of objects: "castigou-a", "a esperava"."""
    for node in list(tree):
        head, chance = node.head, random.random()
        if head is None or node not in tree or tree.index(node) < tree.index(head):
            continue
        if node.dep == "amod" and tree.index(node) == tree.index(head) + 1:
            is_bare = all(each.pos in ("ADJ", "CCONJ") for each in (part.word for part in tree.phrase(node)))
            if is_bare and chance < (0.25 if len(tree.phrase(node)) == 1 else 0.6):
                phrase = tree.cut(node)
                tree.put(tree.index(head), phrase)
        elif chance < 0.2 and head.word.form.isalpha() and node in _objects(tree, head):
            if head.word.form[-1] in "aeiu" and chance < 0.14:
                tree.cut(node)
                head.word = head.word._replace(form=f"{head.word.form}-{random.choice(_CLITICS)}")
            elif tree.children(head, "mark", "advmod") and "VerbForm=Fin" in (head.word.morph or ""):
                tree.cut(node)
                tree.put(tree.index(head), [new_node(random.choice(_CLITICS), "PRON", "obj", head)])


def _move_subjects(tree: Tree, random: Random) -> None:
    """Drop some subjects, and put others after their verb: "Entrou o escravo", "Tinha ela uma filha"."""
    for subject in [node for node in tree if node.dep in _SUBJECTS]:
        head = subject.head
        if head is None or subject not in tree or "PronType=Rel" in (subject.word.morph or ""):
            continue
        if subject.word.form in ("que", "quem", "qual") or tree.index(subject) > tree.index(head):
            continue
        verb = next(iter(tree.children(head, "cop", "aux", "aux:pass")), head)
        is_crowded = any(
            node in tree.children(head, "obj", "ccomp", "xcomp") for node in tree[tree.index(head) :]
        )
        chance = random.random()
        disagrees = subject.word.pos != "PRON" and re.search("Person=[12]", verb.word.morph or "")
        if chance < 0.12 or disagrees:
            tree.cut(subject)
        elif chance < (0.3 if is_crowded else 0.6) and len(tree.phrase(subject)) < (5 if is_crowded else 12):
            phrase = tree.cut(subject)
            after = head if verb is not head and random.random() < 0.3 else verb
            tree.put(tree.index(after) + 1, phrase)
            if after is head and not is_crowded and (adjuncts := tree.children(head, "obl", "advmod")):
                _bring_forward(tree, random.choice(adjuncts), subject, random)


def _bring_forward(tree: Tree, adjunct: Node, subject: Node, random: Random) -> None:
    """Put a short adjunct between the verb and its late subject: "Entrou na sala o escravo"."""
    if adjunct.word.form != "não" and len(tree.phrase(adjunct)) < 6 and random.random() < 0.6:
        phrase = [node for node in tree.cut(adjunct) if node.word.form != ","]
        tree.put(tree.index(tree.phrase(subject)[0]), phrase)


def _adorn(tree: Tree, random: Random) -> None:
    """Add a simile ("como um escravo") or adjectives, or name someone again: "Rosa, a pobre mulata, saiu"."""
    if _is_closed(tree) and tree.root.word.pos in ("VERB", "ADJ") and random.random() < 0.06:
        like = new_person("obl", tree.root, random)
        noun = top_of(like)
        comma = [new_mark(noun, random, ",")] if random.random() < 0.4 else []
        tree.put(len(tree) - 1, [*comma, new_node("como", "ADP", "case", noun), *like])
    for before, noun in list(pairwise(tree)):
        is_plain = (
            before.head is noun and before.dep in ("det", "case") and "Gender" in (noun.word.morph or "")
        )
        if noun.word.pos == "NOUN" and is_plain and random.random() < 0.04:
            tree.put(tree.index(noun), qualities(noun, random))
    for subject in tree.children(tree.root, "nsubj"):
        end = tree.index(tree.phrase(subject)[-1]) + 1
        if subject.word.pos != "PRON" and end <= tree.index(tree.root) and random.random() < 0.06:
            again = new_person("appos", subject, random)
            tree.put(
                end, [new_mark(top_of(again), random, ","), *again, new_mark(top_of(again), random, ",")]
            )


def _tree(sentence: list[Word], random: Random) -> Tree:
    tree = Tree.of(recast_words(sentence, random))
    for change in (_change_actors, _change_complements, _shorten, _move_subjects, _adorn):
        change(tree, random)
    return tree


def _is_closed(tree: Tree) -> bool:
    return len(tree) > 2 and tree[-1].word.form == "." and not any(node.head is tree[-1] for node in tree)


def as_in_a_novel(sentence: list[Word], following: list[Word], random: Random) -> list[Word]:
    """Return the sentence in a novel's words and order, perhaps spoken, or run on into the following one."""
    tree = _tree(sentence, random)
    if _is_closed(tree) and len(tree) < 30 and random.random() < 0.15:
        second = _tree(following, random)
        tree[-1] = new_mark(second.root, random, ";")
        second.root.dep, second.root.head = "parataxis", tree.root
        tree += second
    if _is_closed(tree) and len(tree) < 20 and random.random() < 0.5:
        as_speech(tree, random)
    return tree.sentence()
