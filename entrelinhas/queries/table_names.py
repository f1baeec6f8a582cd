"""Finds the tables that a DuckDB query reads, before any of them exists."""

import json
import re
from collections.abc import Iterator
from typing import Any

import duckdb

NAMES_TABLES_IN_TEXT = re.compile(r"\bquery(_table)?\s*\(", re.IGNORECASE)


def table_names(duck: duckdb.DuckDBPyConnection, query: str) -> set[str]:
    """Where DuckDB has no syntax tree that shows them, as for a PIVOT, any word of the query may be one."""
    ((serialised,),) = duck.execute("SELECT json_serialize_sql(?)", [query]).fetchall()
    tree = json.loads(serialised)
    if tree["error"] or NAMES_TABLES_IN_TEXT.search(query):
        return set(re.findall(r"\w+", query.lower()))
    return set(_tables(tree, frozenset()))


def _tables(node: Any, local: frozenset[str]) -> Iterator[str]:
    """`local` are the names that a WITH has taken, which hide tables."""
    if isinstance(node, list):
        for each in node:
            yield from _tables(each, local)
    elif isinstance(node, dict):
        if node.get("type") == "RECURSIVE_CTE_NODE":
            local |= {node["cte_name"].lower()}
        for defined in node.pop("cte_map", {}).get("map", ()):
            yield from _tables(defined["value"], local)
            local |= {defined["key"].lower()}
        name = node.get("table_name", "").lower()
        if name and (name not in local or node.get("schema_name")):
            yield name
        yield from _tables(list(node.values()), local)
