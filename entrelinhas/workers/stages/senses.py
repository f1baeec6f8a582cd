"""Settles each group's doubtful uses by their vectors, and sorts its occurrences into senses."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.patterns import senses
from entrelinhas.schema.bulk import copy_rows, unpack
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
COLUMNS = "topic_id int4, book_id int4, start_offset int4, sense_id int4, typicality float4"


class Target(NamedTuple):
    topic_id: int
    word_group: str
    occurrence_id: int
    book_id: int
    start_offset: int
    label: int
    """Its sense so far, from 0; -1 if it has none."""
    is_excluded: bool | None
    embedding: bytes
    form: str
    use: str
    is_use_sure: bool
    nearby: list[str]
    asked: int | None


def process(context: Context, space_ids: list[int]) -> None:
    connection = context.connection
    for space_id in space_ids:
        groups = defaultdict(list)
        for row in connection.execute(SQL["targets"], {"space_id": space_id}, binary=True):
            groups[row.word_group].append(Target(*row))
        excluded = scalar(connection, SQL["excluded"], space_id=space_id)
        connection.execute(SQL["forget"], {"space_id": space_id})
        for rows in groups.values():
            _sort(connection, rows)
        changed = scalar(connection, SQL["excluded"], space_id=space_id) != excluded
        connection.execute(SQL["finish"], {"space_id": space_id, "step": int(changed)})


def _sort(connection: Connection, rows: list[Target]) -> None:
    vectors = unpack([row.embedding for row in rows])
    uses = senses.settle_uses(vectors, [row.use for row in rows], [row.is_use_sure for row in rows])
    connection.execute(SQL["settle_uses"], {"ids": [row.occurrence_id for row in rows], "uses": uses})
    points = senses.sense_points(vectors, [row.form for row in rows])
    # Once a scholar has ruled on these senses they stay as they are, and newcomers join the nearest.
    excluded = {row.label for row in rows if row.is_excluded}
    known = np.array([row.label for row in rows])
    labels = (
        senses.extend_senses(points, uses, known)
        if excluded
        else senses.find_senses(points, uses, rows[0].asked)
    )
    sense_ids = {}
    for label, cues in senses.cues([row.nearby for row in rows], labels).items():
        use, *others = set(np.array(uses)[labels == label].tolist())
        sense = {
            "number": label + 1,
            "use": None if others else use,
            "cues": cues,
            "is_excluded": label in excluded,
        }
        sense_ids[label] = scalar(
            connection, SQL["add_sense"], topic_id=rows[0].topic_id, group=rows[0].word_group, **sense
        )
    members = zip(rows, labels.tolist(), senses.typicality(points, labels).tolist(), strict=True)
    copy_rows(
        connection,
        "sense_member",
        COLUMNS,
        [
            (row.topic_id, row.book_id, row.start_offset, sense_ids[label], typical)
            for row, label, typical in members
        ],
    )
