"""Brings a database to this release's schema, in one transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg import errors, sql

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.schema.upgrades import history
from entrelinhas.schema.upgrades.definitions import bare_tables
from entrelinhas.schema.upgrades.revisions import run_migrations

log = logging.getLogger(__name__)

ATTEMPTS = 5
IN_THE_WAY = (
    errors.DependentObjectsStillExist,
    errors.DuplicateFunction,
    errors.DuplicateObject,
    errors.DuplicateTable,
    errors.FeatureNotSupported,
)


def migrate(connection: Connection) -> None:
    with history.locked(connection):
        # Another command may have done the work while this one waited for the lock.
        if not history.needs_upgrade(connection):
            return
        if revision := history.stored_revision(connection):
            log.info("Upgrading the database, once the queries that are running on it have ended.")
        for attempt in range(1, ATTEMPTS + 1):
            try:
                _upgrade(connection, revision)
                break
            except errors.DeadlockDetected:
                # A running query took its locks in the opposite order.
                if attempt == ATTEMPTS:
                    raise
    refresh_statistics(connection)


@contextmanager
def schema_change(connection: Connection) -> Iterator[None]:
    """A transaction whose new objects belong to the tables' owner, and so are open to its readers."""
    try:
        with connection.transaction():
            if owner := history.owner(connection):
                connection.execute(sql.SQL("SET LOCAL ROLE {}").format(sql.Identifier(owner)))
            yield
    except IN_THE_WAY as error:
        raise DatabaseError(
            f"Something that Entrelinhas did not make is in the way ({_said(error)}). The database was left "
            "untouched. Have its owner rename it, or save and drop it, and run this command again."
        ) from error


def _upgrade(connection: Connection, revision: str | None) -> None:
    try:
        with schema_change(connection), bare_tables(connection):
            run_migrations(connection, after=revision)
    except psycopg.OperationalError:
        raise
    except psycopg.Error as error:
        raise DatabaseError(
            f"The database could not be upgraded ({error.diag.message_primary}). It was left untouched, "
            "and the release that wrote it still opens it."
        ) from error


def _said(error: psycopg.Error) -> str:
    parts = filter(None, (error.diag.message_primary, error.diag.message_detail))
    return ": ".join(parts).replace("\n", "; ")
