"""Makes patterns of a topic's classes of meaning: one for each group, relation and class."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from entrelinhas.analysis.patterns.choices import WORD_SIZE
from entrelinhas.analysis.patterns.classes import TEMPLATE_SEPARATOR, MeaningClass, Use, find_classes, name_of
from entrelinhas.schema.bulk import copy_rows, unpack
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.patterns import Member, Pattern, Summary, store_patterns

SQL = Statements(__file__)
# Keeps two words that were each used once from the top.
PRIOR_USES = 10


class FillerUse(NamedTuple):
    occurrence_id: int
    word_group: str
    book_id: int
    relation: str
    filler: str
    pos: str
    morph: str
    wording: str
    embedding: bytes


def store_classes(
    connection: Connection,
    mining_id: int,
    space_id: int,
    book_ids: list[int] | None,
    occurrence_ids: list[int],
    least_cosine: float,
) -> list[list[int]]:
    """Returns the book of each member of each pattern."""
    uses = records(connection, FillerUse, SQL["uses"], space_id=space_id, occurrence_ids=occurrence_ids)
    counts = Counter((use.relation, use.filler) for use in uses)
    described = [Use(use.relation, use.filler, use.pos, use.morph) for use in uses]
    classes = find_classes(described, unpack([use.embedding for use in uses]), counts, least_cosine)
    named = [(each.relation, filler, each.name) for each in classes for filler in each.fillers]
    connection.execute(SQL["forget"], {"mining_id": mining_id})
    columns = "mining_id int4, relation text, filler text, name text"
    copy_rows(connection, "filler_class", columns, ((mining_id, *row) for row in named))

    wanted = {"relations": [row[0] for row in named], "fillers": [row[1] for row in named]}
    rows = connection.execute(SQL["frequencies"], {**wanted, "book_ids": book_ids})
    patterns = _patterns(uses, classes, {(relation, filler): count for relation, filler, count in rows})
    store_patterns(connection, mining_id, patterns)
    book_of = {use.occurrence_id: use.book_id for use in uses}
    return [[book_of[member.occurrence_id] for member in pattern.members] for pattern in patterns]


def _patterns(
    uses: Sequence[FillerUse], classes: Sequence[MeaningClass], frequencies: Mapping[tuple[str, str], int]
) -> list[Pattern]:
    number_of = {(each.relation, filler): at for at, each in enumerate(classes) for filler in each.fillers}
    found: dict[tuple[str, int], dict[int, FillerUse]] = defaultdict(dict)
    for use in uses:
        if (number := number_of.get((use.relation, use.filler))) is not None:
            found[use.word_group, number].setdefault(use.occurrence_id, use)
    patterns = []
    for (group, number), by_occurrence in found.items():
        meaning, members = classes[number], list(by_occurrence.values())
        counts = Counter(member.filler for member in members)
        if len(counts) > 1 and meaning.relation != "and_or":
            # Named after this group's own fillers, since a template is cited.
            fillers = sorted(counts, key=lambda filler: (-counts[filler], filler))
            template = TEMPLATE_SEPARATOR.join([group, meaning.relation, name_of(fillers)])
            members.sort(key=lambda member: (member.filler != fillers[0], len(member.wording)))
            frequency = sum(frequencies[meaning.relation, filler] for filler in fillers)
            patterns.append(_pattern(template, meaning, members, frequency))
    return sorted(patterns, key=lambda pattern: (-pattern.interest, pattern.summary.template))


def _pattern(template: str, meaning: MeaningClass, uses: list[FillerUse], frequency: int) -> Pattern:
    """A class weighs more the less often its words are said of anything else."""
    members = [Member(use.occurrence_id, meaning.fillers[use.filler], True, use.wording) for use in uses]
    summary, interest = (
        Summary(template, uses[0].wording, len(uses)),
        len(uses) ** 2 / (frequency + PRIOR_USES),
    )
    return Pattern(members, summary, WORD_SIZE, summary, meaning.cohesion, interest, None, len(uses))
