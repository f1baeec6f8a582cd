"""Reads from a sentence's tree who does what to whom, how they are described, and who owns what."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entrelinhas.analysis.language.syntax import lexicon
from entrelinhas.analysis.language.syntax.clauses import NOMINAL, Clauses
from entrelinhas.analysis.language.tokens import Token

# Each relation, and its name as seen from the other word.
DOES, UNDERGOES = ("does", "done_by"), ("undergoes", "done_to")
DESCRIBED_AS, OWNS, AND_OR = ("described_as", "describes"), ("owns", "owned_by"), ("and_or", "and_or")
_SUBJECTS = ("nsubj", "nsubj:pass")
_QUALITIES = ("ADJ", "NOUN")

Pair = tuple[int, tuple[str, str], int]


class Relation(NamedTuple):
    position: int
    name: str
    filler: int


def _of_verb(tree: Clauses, verb: int) -> Iterator[Pair]:
    word, subjects, objects = tree.words[verb], tree.subjects(verb), tree.objects(verb)
    agents = [each for child in tree.below(verb, "obl:agent") for each in tree.referents(child)]
    if tree.is_passive(verb):
        subjects, objects = agents, subjects
    elif word.lemma in lexicon.INTRANSITIVE:
        subjects, objects = subjects if tree.below(verb, "nsubj") else objects or subjects, []
    if word.lemma in lexicon.MODAL and any(
        tree.words[each].pos == "VERB" for each in tree.below(verb, "xcomp")
    ):
        return
    yield from ((subject, DOES, verb) for subject in subjects)
    # "Havia escravos" does nothing to them.
    if word.lemma != "haver":
        yield from ((patient, UNDERGOES, verb) for patient in objects)
    if word.lemma in lexicon.OWNING:
        yield from ((owner, OWNS, thing) for owner in subjects for thing in objects)
    if word.lemma == "pertencer":
        owners = [child for child in tree.below(verb, "obj", "iobj", "obl") if tree.preposition(child) == "a"]
        yield from ((tree.name(owner), OWNS, thing) for owner in owners for thing in subjects)


def _of_quality(tree: Clauses, place: int) -> Iterator[Pair]:
    """An adjective beside its noun, a noun beside a name, or either of them as a predicate."""
    word, first = tree.words[place], tree.first_conjunct(place)
    head, dep = tree.words[first].head, tree.words[first].dep
    if head is not None and dep in ("amod", "acl") and word.pos == "ADJ":
        described = tree.names(head)
    elif head is not None and dep in ("amod", "appos") and not tree.preposition(first):
        # Between two common nouns, what looks like an apposition is more often a list.
        described = [tree.name(head)] if dep == "amod" or tree.words[head].pos == "PROPN" else []
    elif tree.is_predicate(first) and not tree.preposition(place):
        described = tree.subjects(place if tree.below(place, *_SUBJECTS) else first)
    else:
        described = []
    yield from ((noun, DESCRIBED_AS, place) for noun in described)


def _of_complement(tree: Clauses, place: int) -> Iterator[Pair]:
    """A noun after a preposition: an owner, or else a relation named by the preposition."""
    first = tree.first_conjunct(place)
    head, dep = tree.words[first].head, tree.words[first].dep
    if (
        head is None
        or dep not in ("nmod", "obl", "obj", "iobj")
        or not (preposition := tree.preposition(first))
    ):
        return
    above, noun = tree.words[head], tree.name(place)
    if preposition == "de" and above.pos == "NOUN" and above.lemma in lexicon.QUANTITIES:
        return
    if preposition == "de" and above.pos == "NOUN" and dep == "nmod" and tree.is_determined(first):
        # "O senhor da escrava" owns her.
        yield (head, OWNS, noun) if above.lemma in lexicon.OWNERS else (noun, OWNS, head)
    elif above.pos in ("VERB", *_QUALITIES) and preposition in lexicon.PREPOSITIONS:
        yield noun, (f"X {preposition}", f"{preposition} X"), head


def _pairs(tree: Clauses) -> Iterator[Pair]:
    for place, word in enumerate(tree.words):
        pos, head = word.pos, word.head
        if pos == "VERB":
            yield from _of_verb(tree, place)
        elif pos in _QUALITIES:
            yield from _of_quality(tree, place)
        if head is None:
            continue
        above = tree.words[head]
        if pos in NOMINAL:
            yield from _of_complement(tree, place)
        if word.dep == "conj" and ({pos, above.pos} <= {*NOMINAL} or pos == above.pos == "ADJ"):
            yield tree.name(head), AND_OR, tree.name(place)
        elif tree.is_name_of(place, head):
            yield place, DESCRIBED_AS, head
        elif word.dep == "det" and above.pos == "NOUN" and above.lemma not in lexicon.OWNERS:
            yield from ((owner, OWNS, head) for owner in tree.possessors(place))
        elif pos == "ADV" and above.pos == "VERB" and re.fullmatch(lexicon.MANNER, word.lemma):
            yield head, DESCRIBED_AS, place


def relations(words: Sequence[Token]) -> list[Relation]:
    """Return each relation twice, once from each of its words. A sentence that was not parsed has none."""
    if words[0].dep is None:
        return []
    tree, found = Clauses(words), set()
    for first, (name, opposite), second in _pairs(tree):
        if first != second and tree.is_telling(first) and tree.is_telling(second):
            found |= {Relation(first, name, second), Relation(second, opposite, first)}
    return sorted(found)
