"""Drops the project's views, functions and triggers, and makes them again from schema/sql/."""

from collections.abc import Iterator
from contextlib import contextmanager

from psycopg import sql

from entrelinhas.schema.connection import Connection
from entrelinhas.schema.upgrades import catalogue, history
from entrelinhas.schema.upgrades.catalogue import Object
from entrelinhas.schema.upgrades.dependents import Dependents
from entrelinhas.schema.upgrades.grants import grants_on, restore_grants
from entrelinhas.schema.upgrades.scripts import scripts


@contextmanager
def bare_tables(connection: Connection) -> Iterator[None]:
    """Inside the block nothing of the project's depends on the tables. The caller holds a transaction."""
    present = {each.label: each for each in catalogue.objects(connection)}
    old = [present.pop(label) for label in history.own_objects(connection) if label in present]
    grants, dependents = grants_on(connection, old), Dependents(connection, old)
    dependents.set_aside()
    # With no CASCADE, Postgres itself sees to it that nothing else goes with them.
    for each in reversed(old):
        if each not in dependents.held:
            connection.execute(f"DROP {each.label}")
    yield
    new = _create(connection, dependents, foreign=set(present))
    dependents.move_over(new)
    known = {each.label for each in old}
    restore_grants(connection, [each for each in new if each.label in known], grants)
    history.record(connection, [each.label for each in new])


def _create(connection: Connection, dependents: Dependents, foreign: set[str]) -> list[Object]:
    """Returns what it made, in order."""
    order: dict[tuple[str, str], int] = {}
    for script in scripts():
        connection.execute(script.preamble)
        for definition in script.definitions:
            if not dependents.refill(definition):
                # Not OR REPLACE, which would overwrite an analyst's object of the same name.
                connection.execute(definition.statement("CREATE"))
            order.setdefault((definition.kind, definition.name), len(order))
    made = [
        each
        for each in catalogue.objects(connection)
        if (each.kind, each.name) in order and each.label not in foreign
    ]
    _comment(connection, made)
    return sorted(made, key=lambda each: order[each.kind, each.name])


def _comment(connection: Connection, made: list[Object]) -> None:
    """Hands the files' comments to Postgres, where psql's \\d+ shows them."""
    # An analyst's function may have the name of one of ours, with other arguments.
    labels = {f"{each.kind} {each.name}": each.label for each in made}
    statements = [
        sql.SQL("COMMENT ON {} IS {}").format(sql.SQL(labels.get(target, target)), comment)
        for script in scripts()
        for definition in script.definitions
        for target, comment in definition.comments().items()
    ]
    connection.execute(sql.SQL(";").join(statements))
