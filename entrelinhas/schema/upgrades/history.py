"""What a database records of the releases that have set it up."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import SCHEMA, Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades.revisions import revisions
from entrelinhas.schema.upgrades.scripts import digest

SQL = Statements(__file__)
TABLE = "TABLE "
# The first release kept no list of what it made.
FIRST_OBJECTS = Path(__file__).with_name("objects_of_0001.txt")


def needs_upgrade(connection: Connection) -> bool:
    """Asked of every new connection. Refuses a database that is ahead of this release."""
    found = _describe(connection)
    if not found.has_revision:
        return True
    revision, known = scalar(connection, SQL["revision"]), revisions()
    if revision not in known:
        raise _newer(f"schema {revision}; this release knows up to {known[-1]}")
    if revision == known[-1] and found.has_history:
        latest = connection.execute(SQL["latest"], {"digest": digest()}).fetchall()[0]
        if latest.digest == digest():
            return False
        _refuse_newer_definitions(latest.release, latest.had_ours)
    if not found.may_upgrade:
        raise DatabaseError(
            f"This database is of an earlier release, and only its owner can upgrade it. Run any command "
            f"of this release as the role {found.owner}."
        )
    return True


def stored_revision(connection: Connection) -> str | None:
    return scalar(connection, SQL["revision"]) if _describe(connection).has_revision else None


def owner(connection: Connection) -> str | None:
    """The role that the tables belong to."""
    name: str | None = _describe(connection).owner
    return name


def own_objects(connection: Connection) -> list[str]:
    """What the project has made, as DROP names it, in the order of its making."""
    found = _describe(connection)
    if found.has_history:
        return list(scalar(connection, SQL["objects"]))
    return FIRST_OBJECTS.read_text(encoding="utf-8").splitlines() if found.has_revision else []


def own_tables(connection: Connection) -> set[str]:
    """From the record, since the declared tables take SQLAlchemy to read."""
    return {label.removeprefix(TABLE) for label in own_objects(connection) if label.startswith(TABLE)}


def record(connection: Connection, definitions: list[str]) -> None:
    revision = revisions()[-1]
    if stored_revision(connection) == revision:
        tables = own_tables(connection)
    else:
        from entrelinhas.schema.tables import metadata

        tables = set(metadata.tables)
    if not _describe(connection).has_history:
        connection.execute(SQL["create"])
    objects = [TABLE + name for name in sorted(tables)] + definitions
    connection.execute(
        SQL["record"], {"revision": revision, "digest": digest(), "release": release(), "objects": objects}
    )


def release() -> str:
    from importlib.metadata import version

    return version("entrelinhas")


@contextmanager
def locked(connection: Connection) -> Iterator[None]:
    """One command at a time changes the schema."""
    connection.execute(SQL["lock"])
    try:
        yield
    finally:
        if not connection.closed:
            connection.execute(SQL["unlock"])


def _describe(connection: Connection) -> Any:
    return connection.execute(SQL["describe"]).fetchone()


def _refuse_newer_definitions(theirs: str, had_ours: bool) -> None:
    """Hashes have no order: versions give one and, between builds of one version, the history does."""
    ours = release()
    if _numbers(theirs) > _numbers(ours):
        raise _newer(f"{theirs}; this is {ours}")
    if _numbers(theirs) == _numbers(ours) and had_ours:
        raise _newer(
            f"another build of {theirs} has replaced this one's views",
            f" To go back on purpose, run: DELETE FROM {SCHEMA}.schema_history WHERE digest = '{digest()}';",
        )


def _numbers(version: str) -> list[int]:
    """0.2.0rc1 counts as a build of 0.2.0."""
    return [int(number) for number in re.findall(r"\d+", re.split(r"[^\d.]", version)[0])]


def _newer(evidence: str, other_remedy: str = "") -> DatabaseError:
    return DatabaseError(
        f"This database was written by a newer Entrelinhas ({evidence}). It was left untouched. "
        f"Upgrade Entrelinhas to open it.{other_remedy}"
    )
