"""Saved analyses."""

from dataclasses import replace
from typing import Any, Literal

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)

Part = Literal["patterns", "members", "sketches", "distribution", "keyness"]
BRIEF = {
    "patterns": ["rank", "template", "name", "support", "matches", "example"],
    "members": ["rank", "quotation", "book", "chapter"],
    "distribution": ["facet", "feature", "value", "count", "per_10k"],
    "keyness": ["feature", "focus_count", "reference_count", "log_likelihood", "log_ratio"],
}
TABLES: tuple[Part, ...] = ("sketches", "distribution", "keyness")


def analyses(connection: Connection, name: str | None = None) -> Rows:
    rows = fetch(connection, SQL["analyses"], name=name)
    return replace(rows, brief=["name", "topic", "books", "patterns", "threshold", "saved"])


def part(connection: Connection, name: str, which: Part) -> Rows:
    return replace(fetch(connection, SQL[which], name=name), brief=BRIEF.get(which))


def whole(connection: Connection, name: str) -> dict[str, Any]:
    """Everything that was saved, with each family's members under it."""
    families: dict[int, dict[str, Any]] = {
        family["rank"]: family | {"members": []} for family in part(connection, name, "patterns").records()
    }
    for member in part(connection, name, "members").records():
        families[member.pop("rank")]["members"].append(member)
    return {
        "name": name,
        "method": scalar(connection, SQL["method"], name=name),
        "books": fetch(connection, SQL["books"], name=name).records(),
        "patterns": list(families.values()),
        **{which: part(connection, name, which).records() for which in TABLES},
    }
