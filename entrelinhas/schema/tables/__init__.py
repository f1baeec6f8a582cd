"""Storage tables, named in the singular. The public views over them are named in the plural."""

from entrelinhas.schema.tables import (
    analyses,
    books,
    essays,
    models,
    patterns,
    sources,
    topics,
    vectors,
    work,
)
from entrelinhas.schema.tables.columns import metadata

__all__ = [
    "analyses",
    "books",
    "essays",
    "metadata",
    "models",
    "patterns",
    "sources",
    "topics",
    "vectors",
    "work",
]
