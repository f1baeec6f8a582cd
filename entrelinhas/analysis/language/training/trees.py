"""A sentence whose words can be moved, added and dropped, each keeping its head."""

from dataclasses import dataclass
from random import Random

from entrelinhas.analysis.language.training.corpora import Word


@dataclass(eq=False)
class Node:
    word: Word
    dep: str | None
    head: "Node | None" = None

    def is_under(self, other: "Node") -> bool:
        return self is other or (self.head is not None and self.head.is_under(other))


class Tree(list[Node]):
    @classmethod
    def of(cls, sentence: list[Word]) -> "Tree":
        """The first word loses its capital, unless it is a name, so that it can move."""
        tree = cls(Node(word, word.dep) for word in sentence)
        for place, node in enumerate(tree):
            node.head = None if node.word.head in (place, None) else tree[node.word.head or 0]
        tree.respell_first(capital=False)
        return tree

    def sentence(self) -> list[Word]:
        self.respell_first(capital=True)
        places = {node: place for place, node in enumerate(self)}
        return [node.word._replace(head=places[node.head or node], dep=node.dep) for node in self]

    def respell_first(self, capital: bool) -> None:
        first = next((node for node in self if node.word.pos != "PUNCT"), self[0])
        form = first.word.form
        if capital:
            first.word = first.word._replace(form=form[0].upper() + form[1:])
        elif first.word.pos != "PROPN":
            first.word = first.word._replace(form=form.lower())

    @property
    def root(self) -> Node:
        return next(node for node in self if node.head is None)

    def children(self, head: Node, *deps: str) -> list[Node]:
        return [node for node in self if node.head is head and node.dep in deps]

    def phrase(self, head: Node) -> list[Node]:
        return [node for node in self if node.is_under(head)]

    def cut(self, head: Node) -> list[Node]:
        """Take a word out with all that hangs from it, and return them."""
        phrase = self.phrase(head)
        self[:] = [node for node in self if node not in phrase]
        return phrase

    def put(self, place: int, nodes: list[Node]) -> None:
        self[place:place] = nodes


def new_node(form: str, pos: str, dep: str, head: Node | None) -> Node:
    return Node(Word(form, pos=pos), dep, head)


def new_mark(head: Node, random: Random, *forms: str) -> Node:
    return new_node(random.choice(forms), "PUNCT", "punct", head)


def top_of(phrase: list[Node]) -> Node:
    return next(node for node in phrase if node.head not in phrase)
