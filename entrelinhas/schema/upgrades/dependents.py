"""Keeps what analysts have built on the project's views and functions, without ever dropping it.

One of ours that they use cannot be dropped. It is emptied and renamed instead, which frees the tables and
its name. If its new definition fits the old shape, it gets both back, and their objects never notice.
"""

from contextlib import suppress
from typing import NamedTuple

import psycopg
from psycopg.errors import InvalidFunctionDefinition, InvalidTableDefinition

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades.catalogue import Object, oids
from entrelinhas.schema.upgrades.scripts import Definition

SQL = Statements(__file__)
EMPTY_BODY = "BEGIN RAISE 'The database is being upgraded.'; END"
CHANGED_SHAPE = (InvalidTableDefinition, InvalidFunctionDefinition)
MISFITS = (psycopg.ProgrammingError, psycopg.NotSupportedError, psycopg.DataError)


class Use(NamedTuple):
    label: str
    dependent: str
    columns: list[str | None]
    definition: str | None
    """The statement that defines the dependent again in place, for the kinds that have one."""


class Dependents:
    def __init__(self, connection: Connection, ours: list[Object]) -> None:
        self._connection = connection
        self._uses = self._find_uses(ours)
        used = {use.label for use in self._uses}
        self.held = [each for each in ours if each.label in used]

    def set_aside(self) -> None:
        for each in self.held:
            query = SQL["empty_view"] if each.kind == "VIEW" else SQL["empty_function"]
            self._connection.execute(scalar(self._connection, query, oid=each.oid, body=EMPTY_BODY))
            self._connection.execute(f"ALTER {each.label} RENAME TO {_spare_name(each)}")

    def refill(self, definition: Definition) -> bool:
        """Returns whether an object that was set aside has taken this definition."""
        for each in self.held:
            if (each.kind, each.name) == (definition.kind, definition.name):
                with (
                    suppress(*CHANGED_SHAPE),
                    self._connection.transaction(),
                ):
                    self._connection.execute(f"ALTER {_spare_label(each)} RENAME TO {each.name}")
                    self._connection.execute(definition.statement("CREATE OR REPLACE"))
                    if self._is_empty_function(each):
                        # Its arguments changed, so Postgres has made a second function.
                        raise psycopg.Rollback
                    self.held.remove(each)
                    return True
        return False

    def move_over(self, ours: list[Object]) -> None:
        """Has the users of what is still set aside use its successor, or refuses with their names."""
        left = {each.label for each in self.held}
        uses = [use for use in self._uses if use.label in left]
        for use in uses:
            # A function's columns are taken by position, so a new order would go unnoticed.
            if use.definition and use.label.startswith("VIEW"):
                with suppress(*MISFITS), self._connection.transaction():
                    self._connection.execute(use.definition)
        now = [(use.label, use.dependent, use.columns) for use in self._find_uses(ours)] if uses else []
        if stuck := [
            use
            for use in uses
            if not use.label.startswith("VIEW") or (use.label, use.dependent, use.columns) not in now
        ]:
            names = "; ".join(f"the {use.dependent} uses the {use.label.lower()}" for use in stuck)
            raise DatabaseError(
                f"This release changes what others have built on: {names}. The database was left untouched. "
                "Have their owners save and drop them, run this command again, and then make them anew."
            )
        for each in self.held:
            self._connection.execute(f"DROP {_spare_label(each)}")

    def _find_uses(self, ours: list[Object]) -> list[Use]:
        return [Use(*row) for row in self._connection.execute(SQL["uses"], oids(ours))]

    def _is_empty_function(self, held: Object) -> bool:
        body: str | None = scalar(self._connection, SQL["function_body"], oid=held.oid)
        return held.kind == "FUNCTION" and body == EMPTY_BODY


def _spare_name(held: Object) -> str:
    return f"set_aside_{held.oid}"


def _spare_label(held: Object) -> str:
    return f"{held.kind} {_spare_name(held)}"
