"""Tags books again with the active tagger, and rebuilds all that derives from their words.

It runs the other stages itself, in its one transaction, so that readers see the old results until the new
ones are complete.
"""

import logging

from psycopg import sql

from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import taggers, upgrades
from entrelinhas.workers.stages import BY_NAME, GROUPING, tag
from entrelinhas.workers.stages.stage import Stage

log = logging.getLogger(__name__)

SQL = Statements(__file__)
FOLLOWING = ("narrate", "match", "embed", "count", *GROUPING, "passages")

prepare = taggers.current


def process(context: Context, upgrade_ids: list[int]) -> None:
    connection, model = context.connection, prepare(context)
    upgrade = upgrades.pending(connection, taggers.ROLE)
    book_ids = [book_id for (book_id,) in connection.execute(SQL["books"], {"tagger_id": model.model_id})]
    topic_ids = [topic_id for (topic_id,) in connection.execute(SQL["topics"], {"book_ids": book_ids})]
    (before,) = connection.execute(SQL["counts"])
    tag.process(context, book_ids)
    generations.advance_topics(connection, topic_ids)
    _analyse(context, BY_NAME["tag"])
    for name in FOLLOWING:
        _run(context, BY_NAME[name])
    (after,) = connection.execute(SQL["counts"])
    outcome = {f"{name}_before": count for name, count in before._asdict().items()} | after._asdict()
    # If another tagger was chosen meanwhile, the upgrade stays pending for that one.
    if upgrade and prepare(context).model_id == model.model_id:
        upgrades.finish(connection, upgrade, model.model_id, outcome | {"books": len(book_ids)})


def _run(context: Context, stage: Stage) -> None:
    last_id = 0
    while ids := stage.next_rows(context.connection, stage.batch_size, last_id):
        if not last_id:
            log.info("%s", stage.label)
            stage.prepare(context)
        stage.module.process(context, ids)
        last_id = ids[-1]
    if last_id:
        _analyse(context, stage)


def _analyse(context: Context, stage: Stage) -> None:
    """Postgres counts changes only once they are committed, so it cannot tell that these tables are stale."""
    tables = sql.SQL(", ").join(map(sql.Identifier, stage.writes))
    context.connection.execute(sql.SQL(SQL["analyse"]).format(tables=tables))
