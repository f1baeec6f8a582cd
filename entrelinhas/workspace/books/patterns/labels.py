"""A scholar's names for families, and the families that they hide."""

from entrelinhas.errors import UsageError
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.books.jobs import find_pattern, refuse_while_corrected
from entrelinhas.workspace.books.names import short_name
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def label(session: Session, pattern_id: int, name: str | None = None, hidden: bool | None = None) -> Rows:
    """Name or hide a family. What is not given stays as it is, and an empty name removes the name."""
    if name is None and hidden is None:
        raise UsageError('Say what to change, as in --name "A fuga" or --hide.')
    name = name and short_name(name)
    with session.connection.transaction():
        session.connection.execute(SQL["hold"], {"pattern_id": pattern_id})
        pattern = find_pattern(session, pattern_id)
        refuse_while_corrected(session, pattern.topic)
        return fetch(session.connection, SQL["label"], **pattern._asdict(), name=name, hidden=hidden)


def forget_name(session: Session, label_id: int) -> None:
    """Also one whose passages are no longer a family."""
    session.connection.execute(SQL["forget_name"], {"label_id": label_id})
