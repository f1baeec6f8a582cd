"""One sketch or two, with the passages behind each of their numbers."""

from typing import NamedTuple

from entrelinhas.analysis.language.syntax.lexicon import MAIN_RELATIONS, RELATIONS
from entrelinhas.queries.books import sketches, topics
from entrelinhas.queries.books.pages import cast, hits
from entrelinhas.queries.books.pages.hits import Hit
from entrelinhas.queries.books.sketches import Filler, Side
from entrelinhas.reports.books.pictures import Panel, sketch_panels
from entrelinhas.reports.books.wording import Wording
from entrelinhas.workers.stages import GROUPING, READING
from entrelinhas.workspace.books.readiness import finish_topic
from entrelinhas.workspace.books.sketches.nodes import Node, find_node
from entrelinhas.workspace.books.sketches.sketching import FEW_USES
from entrelinhas.workspace.books.subcorpora import Conditions, Subcorpus, choose
from entrelinhas.workspace.session import Session

FILLERS_IN_A_REPORT = 6
PREPOSITIONAL = tuple(name for name in RELATIONS if name not in MAIN_RELATIONS)


class Sketch(NamedTuple):
    """The three first lists have an item for each side."""

    nodes: list[Node]
    sides: list[Side]
    uses: list[int]
    relations: list[str]
    classes: str | None
    """As the SQL function sketch() takes them."""
    unparsed_books: int


def ready_sketch(
    session: Session,
    written: list[str],
    corpora: list[Subcorpus],
    topic: str | None,
    where: Conditions,
    with_prepositions: bool = False,
    with_classes: bool = False,
) -> Sketch:
    """Of one node in one or two corpora, or of two in one. `where` is what the corpora have in common."""
    connection, book_ids = session.connection, choose(session, where).book_ids
    found = [_named(session, find_node(session, each, topic, None, book_ids)) for each in written]
    for own in {str(node.fields["topic"]) for node in found if "topic" in node.fields}:
        finish_topic(session, own)
    nodes = [node for node in found for _ in corpora]
    sides = [Side(node.name, node.json, *corpus) for node in found for corpus in corpora]
    relations, classes = list(PREPOSITIONAL if with_prepositions else MAIN_RELATIONS), None
    if with_classes:
        from entrelinhas.workspace.books.sketches.classes import classes_of

        session.catch_up(*READING, *GROUPING)
        classes = classes_of(session, nodes, sides, relations, where).json
    uses = [sketches.node_count(connection, side) for side in sides]
    return Sketch(nodes, sides, uses, relations, classes, sketches.unparsed_books(connection, book_ids)[0])


def fillers(session: Session, sketch: Sketch, top: int | None) -> list[Filler]:
    """Up to `top` for each relation and side. In a contrast, `typical_of` is A or B."""
    first, *second = (side._replace(name=name) for side, name in zip(sketch.sides, "AB", strict=False))
    rows = sketches.sketch(
        session.connection,
        first,
        next(iter(second), None),
        relations=sketch.relations,
        classes=sketch.classes,
        min_count=1 if top is None or min(sketch.uses) < FEW_USES else 2,
        limit=top,
        minor_limit=top,
    )
    return [Filler(**row) for row in rows.records()]


def uses_of(session: Session, sketch: Sketch, side: int, relation: str, filler: str) -> list[Hit]:
    """With no relation, all the uses of the side's node."""
    if not relation:
        return hits.of_node(session.connection, sketch.sides[side])
    return hits.of_sketch(session.connection, sketch.sides[side], relation, filler, sketch.classes)


def drawn_sketches(
    session: Session, topic: str, where: Conditions, language: str
) -> list[tuple[str, int, list[Panel]]]:
    """For a report: each group of the topic that has anything to show, with its number of uses."""
    corpus, drawn = choose(session, where), []
    for group in topics.group_names(session.connection, topic):
        node = find_node(session, f"group:{group}", topic, None, corpus.book_ids)
        side = Side(group, node.json, *corpus)
        uses = sketches.node_count(session.connection, side)
        sketch = Sketch([node], [side], [uses], list(MAIN_RELATIONS), None, 0)
        if rows := fillers(session, sketch, FILLERS_IN_A_REPORT):
            drawn.append((group, uses, sketch_panels(rows, group, sketch.uses, Wording(language))))
    return drawn


def _named(session: Session, node: Node) -> Node:
    """A character that was given by its id is shown by its name."""
    if node.kind == "character" and node.name.isdecimal():
        for member in cast.members(session.connection, None, None, int(node.name)):
            return node._replace(name=member.name)
    return node
