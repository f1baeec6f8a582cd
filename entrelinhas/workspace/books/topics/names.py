"""The topic or the group that a scholar means."""

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.books import topics
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.books.names import LONGEST_NAME
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def is_topic_name(name: str) -> bool:
    """With an equals sign, a command would take it for a group."""
    return bool(fold(name)) and "=" not in name and len(name) <= LONGEST_NAME


def find_topic(session: Session, name: str | None) -> str:
    """The topic that the user means. It may be left out where there is one."""
    names = list(topics.topic_ids(session.connection))
    if not names:
        raise InputError(
            Message("There is no topic yet. Define one, as in `entrelinhas topic add escravidao`.")
        )
    if name is None and len(names) > 1:
        raise UsageError(
            Message("There are several topics. Name one of: {choices}.", choices=", ".join(names))
        )
    return resolve(name or names[0], names, "topic")


def find_group(session: Session, topic: str, name: str | None) -> str | None:
    return name and resolve(name.strip(), topics.group_names(session.connection, topic), "group")


def find_sense(session: Session, topic: str, written: str) -> tuple[str | None, int]:
    name, _, number = written.rpartition(":")
    if not name or not number.isdecimal():
        raise UsageError(f"{written!r} is not a sense. Write its group and number, as in senhor:2.")
    group = find_group(session, topic, name)
    if not scalar(session.connection, SQL["has_sense"], topic=topic, group=group, number=int(number)):
        raise InputError(f"There is no sense {written}. `entrelinhas topic senses` lists them.")
    return group, int(number)
