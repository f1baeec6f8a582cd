"""Sorts each group's occurrences into senses."""

from collections import defaultdict
from typing import Any

import numpy as np

from entrelinhas.analysis.patterns import senses
from entrelinhas.schema.bulk import copy_rows, unpack
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.surroundings import read_surroundings
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
COLUMNS = "topic_id int4, book_id int4, start_offset int4, sense_id int4, typicality float4"


def process(context: Context, space_ids: list[int]) -> None:
    connection = context.connection
    for space_id in space_ids:
        groups = defaultdict(list)
        for row in connection.execute(SQL["targets"], {"space_id": space_id}, binary=True):
            groups[row.word_group].append(row)
        excluded = scalar(connection, SQL["count_excluded"], space_id=space_id)
        connection.execute(SQL["forget"], {"space_id": space_id})
        for rows in groups.values():
            _sort(connection, rows)
        changed = scalar(connection, SQL["count_excluded"], space_id=space_id) != excluded
        connection.execute(SQL["finish"], {"space_id": space_id, "step": int(changed)})


def _sort(connection: Connection, rows: list[Any]) -> None:
    by_occurrence = read_surroundings(connection, [row.occurrence_id for row in rows])
    contexts = [by_occurrence[row.occurrence_id] for row in rows]
    points = senses.sense_points(unpack([row.embedding for row in rows]), contexts)
    excluded = {row.label for row in rows if row.is_excluded}
    if excluded:
        # A scholar has ruled on these senses, so they stay as they are, and newcomers join the nearest.
        known = np.array([row.label for row in rows])
        labels = np.where(known >= 0, known, senses.nearest_senses(points, known))
    else:
        labels = senses.find_senses(points)
    group = {"topic_id": rows[0].topic_id, "group": rows[0].word_group}
    sense_ids = {
        label: scalar(
            connection, SQL["add_sense"], **group, number=label + 1, cues=cues, is_excluded=label in excluded
        )
        for label, cues in senses.cues(contexts, labels).items()
    }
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
