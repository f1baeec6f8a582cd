"""Finding sentences that resemble a family or a phrase, among all those of the books."""

import logging

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import service
from entrelinhas.queries.books import neighbours, topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.books.jobs import find_pattern
from entrelinhas.workspace.books.patterns.neighbours import NEAREST, embed_phrase
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)

MOST_PASSAGES = 1000


def embed_passages(session: Session, off: bool = False) -> Rows:
    """Have workers embed and index every sentence, of later books too; or stop, and delete that."""
    with session.connection.transaction():
        session.connection.execute(SQL["embed_passages"], {"wanted": not off})
        if off:
            session.connection.execute(SQL["forget_passages"])
    if not off:
        log.info("Queued. `entrelinhas work` embeds them.")
    return service.status(session.connection, ["passages"])


def passages(session: Session, query: int | str, topic: str | None = None, limit: int = NEAREST) -> Rows:
    """Find sentences like a pattern's, or like a phrase, that have none of the topic's words."""
    if not 0 < limit <= MOST_PASSAGES:
        raise UsageError(f"--limit must be from 1 to {MOST_PASSAGES}.")
    if not scalar(session.connection, SQL["embeds_passages"]):
        raise InputError("Only sentences with a target word are embedded. Run `entrelinhas embed passages`.")
    session.note_backlog("passages")
    if str(query).isdecimal():
        pattern = find_pattern(session, int(query))
        topic, embedding = (
            topic or pattern.topic,
            neighbours.pattern_centroid(session.connection, pattern.pattern_id),
        )
    else:
        embedding = embed_phrase(session, clean_line(str(query)))
    if topic or len(topics.topic_ids(session.connection)) == 1:
        topic = find_topic(session, topic)
    return neighbours.passages(session.connection, embedding, topic, limit)
