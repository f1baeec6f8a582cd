"""A tagged book, held compactly until it is stored: as tokens, a long novel takes over 100 MB."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from entrelinhas.analysis.language.syntax.relations import Relation, relations
from entrelinhas.analysis.language.tagger import Sentence

# Longer than any word, and short enough for an index entry.
LONGEST_FORM = 200


class Lexeme(NamedTuple):
    form: str
    lemma: str
    pos: str
    morph: str

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.form))


class TaggedSentence(NamedTuple):
    sentence: Sentence
    """Without its tokens, which the next four fields describe."""
    lexemes: list[Lexeme]
    starts: list[int]
    heads: list[int | None]
    deps: list[str | None]
    relations: list[Relation]


def compact(sentences: Iterable[Sentence]) -> list[TaggedSentence]:
    """Each distinct lexeme and relation is held once."""
    lexemes: dict[Lexeme, Lexeme] = {}
    links: dict[Relation, Relation] = {}
    tagged = []
    for sentence in sentences:
        tokens = sentence.tokens
        own = (
            Lexeme(token.form[:LONGEST_FORM], token.lemma[:LONGEST_FORM], token.pos, token.morph)
            for token in tokens
        )
        tagged.append(
            TaggedSentence(
                replace(sentence, tokens=[]),
                [lexemes.setdefault(each, each) for each in own],
                [token.start for token in tokens],
                [token.head for token in tokens],
                [token.dep for token in tokens],
                [links.setdefault(each, each) for each in relations(tokens)],
            )
        )
    return tagged
