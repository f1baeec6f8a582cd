"""A topic's uses, senses and passages, and the family that an address means."""

from typing import NamedTuple

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.books.patterns import Pattern
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Tally(NamedTuple):
    """A use of a group or, with `sense`, one of its senses, with its most typical passage."""

    word_group: str
    use: str | None
    sense: int | None
    cues: str | None
    is_excluded: bool
    passages: int
    excluded: int
    occurrence_id: int
    before: str
    form: str
    after: str


class PassageFilter(NamedTuple):
    """Which of a topic's passages are asked for."""

    topic: str
    speech: str | None = None
    group: str | None = None
    use: str | None = None
    sense: int | None = None
    excluded: bool = False


class Place(NamedTuple):
    topic: str
    book_id: int
    sentence_id: int
    position: int
    length: int


class Thresholds(NamedTuple):
    floor: float
    default: float


def terms(connection: Connection, topic: str) -> dict[str, list[str]]:
    """Each group's, as `topic add` takes them."""
    return dict(connection.execute(SQL["terms"], {"topic": topic}).fetchall())


def tallies(connection: Connection, topic: str, speech: str | None) -> list[Tally]:
    return records(connection, Tally, SQL["tallies"], topic=topic, speech=speech)


def passages(
    connection: Connection, sought: PassageFilter, limit: int | None = None, offset: int = 0
) -> Rows:
    return fetch(connection, SQL["passages"], **sought._asdict(), limit=limit, offset=offset)


def place(connection: Connection, occurrence_id: int) -> Place:
    if found := record(connection, Place, SQL["place"], occurrence_id=occurrence_id):
        return found
    raise NotFoundError(f"There is no occurrence {occurrence_id}.")


def thresholds(connection: Connection, topic: str, size: int, speech: str | None) -> Thresholds | None:
    """None until the topic has been mined so."""
    return record(connection, Thresholds, SQL["thresholds"], topic=topic, size=size, speech=speech)


def family_holding(connection: Connection, mining_id: int, occurrence_ids: list[int]) -> int | None:
    found: int | None = scalar(connection, SQL["family_holding"], mining_id=mining_id, ids=occurrence_ids)
    return found


def family(connection: Connection, pattern: Pattern) -> dict[str, object]:
    """Its row of all_patterns, with its label, its threshold and its number of books."""
    return fetch(connection, SQL["family"], **pattern._asdict()).records()[0]
