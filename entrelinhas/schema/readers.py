"""Read-only roles for analysts."""

import re
import secrets

import psycopg
from psycopg import sql

from entrelinhas.errors import DatabaseError, InputError, UsageError
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
MARK = "Entrelinhas reader"


def add_reader(connection: Connection, name: str) -> str | None:
    """Returns the role's new password; None for a role that an administrator made, which keeps its own."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,62}", name):
        raise UsageError("A role's name has lower-case letters, digits and underscores, as in analyst.")
    role, password = sql.Identifier(name), None
    found = connection.execute(SQL["role"], {"name": name}).fetchone()
    if found and found.can_write:
        raise InputError(f"The role {name} can change the database. Choose another name.")
    with connection.transaction():
        if not found or found.comment == MARK:
            password = secrets.token_urlsafe(24)
            # Hashed here, so that the server's log cannot have it.
            hashed = connection.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256")
            try:
                if not found:
                    connection.execute(sql.SQL("CREATE ROLE {}").format(role))
                path = sql.SQL(scalar(connection, "SHOW search_path"))
                connection.execute(
                    sql.SQL(SQL["set_up"]).format(role=role, password=hashed.decode(), mark=MARK, path=path)
                )
            except psycopg.errors.InsufficientPrivilege:
                raise DatabaseError(
                    f"You may not make roles. Ask the administrator to run CREATE ROLE {name} LOGIN "
                    "PASSWORD '...'; and then run this command again."
                ) from None
        connection.execute(sql.SQL(SQL["grant"]).format(role=role))
    return password
