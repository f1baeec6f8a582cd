"""Brings a database to this release's schema, in one transaction."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psycopg
from psycopg import errors, sql

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.schema.upgrades import history
from entrelinhas.schema.upgrades.definitions import bare_tables
from entrelinhas.schema.upgrades.requirements import refuse_live_workers
from entrelinhas.schema.upgrades.revisions import run_migrations

log = logging.getLogger(__name__)

T = TypeVar("T")

DEADLOCK_RETRIES = 5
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
            refuse_live_workers(connection)
            log.info("Upgrading the database, once the queries that are running on it have ended.")
        change_tables(connection, lambda: run_migrations(connection, after=revision))
    refresh_statistics(connection)


def change_tables(connection: Connection, change: Callable[[], T]) -> T:
    """Calls `change` with the views, functions and triggers dropped, and makes them again: all or nothing."""
    try:
        for _ in range(DEADLOCK_RETRIES):
            # A running query may take its locks in the opposite order.
            with suppress(errors.DeadlockDetected):
                return _attempt(connection, change)
        return _attempt(connection, change)
    except IN_THE_WAY as error:
        raise DatabaseError(
            f"Something that Entrelinhas did not make is in the way ({_said(error)}). The database was left "
            "untouched. Have its owner rename it, or save and drop it, and run this command again."
        ) from error
    except psycopg.OperationalError:
        raise
    except psycopg.Error as error:
        raise DatabaseError(
            f"The tables could not be brought to this release ({error.diag.message_primary}). "
            "The database was left untouched."
        ) from error


def _attempt(connection: Connection, change: Callable[[], T]) -> T:
    with connection.transaction():
        # What an administrator made in their own name would be closed to the owner and the readers.
        if owner := history.owner(connection):
            connection.execute(sql.SQL("SET LOCAL ROLE {}").format(sql.Identifier(owner)))
        with bare_tables(connection):
            return change()


def _said(error: psycopg.Error) -> str:
    parts = filter(None, (error.diag.message_primary, error.diag.message_detail))
    return ": ".join(parts).replace("\n", "; ")
