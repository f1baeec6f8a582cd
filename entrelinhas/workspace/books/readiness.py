"""Results that count every book and word. While books are read, `ready_mining` settles for the last ones."""

from entrelinhas.queries.books.pages import progress
from entrelinhas.queries.books.patterns import Mining
from entrelinhas.workers.stages import READING
from entrelinhas.workspace.books.jobs import ready_mining
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.session import Session


def finish_topic(session: Session, topic: str) -> None:
    """Returns once its occurrences are all found and told apart. Another topic's work does not hold it up."""
    if progress.is_being_read(session.connection, topic):
        session.catch_up(*READING, "senses")


def complete_mining(session: Session, topic: str, method: Method) -> Mining:
    finish_topic(session, topic)
    if (mining := ready_mining(session, topic, method)).is_current:
        return mining
    session.catch_up(*READING)
    return ready_mining(session, topic, method)
