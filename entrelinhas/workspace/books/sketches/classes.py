"""Finds the classes of meaning of a sketch's fillers."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.patterns.classes import (
    NAME_SEPARATOR,
    TEMPLATE_SEPARATOR,
    Use,
    find_classes,
    name_of,
)
from entrelinhas.queries.books import sketches as queries
from entrelinhas.queries.books.sketches import Side
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.jobs import ready_mining
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.reading.word_vectors import with_word_vectors
from entrelinhas.workspace.books.sketches.nodes import Node
from entrelinhas.workspace.books.subcorpora import Conditions
from entrelinhas.workspace.session import Session

# A node outside every topic has no stored vectors, so these many of its uses are embedded.
SAMPLES_OF_FILLER, MOST_SAMPLES = 2, 600


class Classes(NamedTuple):
    names: dict[tuple[str, str], str]
    """By relation and lemma."""
    pattern_ids: dict[str, int]
    """By template."""

    @property
    def json(self) -> str:
        nested: dict[str, dict[str, str]] = defaultdict(dict)
        for (relation, filler), name in self.names.items():
            nested[relation][filler] = name
        return json.dumps(nested)

    def class_of(self, relation: str, written: str) -> str:
        """Any of a class's lemmas stands for it, as does a list that starts with one."""
        lemma = written.partition(NAME_SEPARATOR)[0]
        return self.names.get((relation, lemma), lemma)

    def shown(self, rows: Rows, group: str | None) -> Rows:
        """Names each row's class after the lemmas that the row counted, and adds the group's pattern."""
        values = [(relation, name_of(lemmas), lemmas, *rest) for relation, _, lemmas, *rest in rows.values]
        if group is None:
            return Rows(rows.columns, values)
        parts = {id_: template.rsplit(TEMPLATE_SEPARATOR, 2) for template, id_ in self.pattern_ids.items()}
        ids = {
            (own, relation, self.class_of(relation, name)): id_
            for id_, (own, relation, name) in parts.items()
        }
        with_ids = [
            (*new, ids.get((group, old[0], old[1]))) for new, old in zip(values, rows.values, strict=True)
        ]
        return Rows([*rows.columns, "pattern_id"], with_ids)


def classes_of(
    session: Session, nodes: Sequence[Node], sides: Sequence[Side], relations: list[str], where: Conditions
) -> Classes:
    """The groups of one topic have the classes that `patterns --unit relation` shows under `where`."""
    topics = {node.fields.get("topic") for node in nodes}
    if len(topics) == 1 and (topic := topics.pop()):
        mining_id = ready_mining(session, str(topic), Method(unit="relation", where=where)).mining_id
        connection = session.connection
        return Classes(
            queries.stored_classes(connection, mining_id), queries.pattern_ids(connection, mining_id)
        )
    most = MOST_SAMPLES // len(sides)
    samples = [
        sample
        for side in sides
        for sample in queries.samples(session.connection, side, relations, SAMPLES_OF_FILLER, most)
    ]
    with_word_vectors(session, {sample.sentence_id for sample in samples})
    inflections, vectors = queries.word_vectors(session.connection, samples)
    uses = [
        Use(sample.relation, sample.filler, *inflection)
        for sample, inflection in zip(samples, inflections, strict=True)
    ]
    counts = {(sample.relation, sample.filler): sample.uses for sample in samples}
    found = find_classes(uses, vectors, counts)
    return Classes({(each.relation, filler): each.name for each in found for filler in each.fillers}, {})
