"""Watched folders and addresses, and what must not come back from them."""

from sqlalchemy import CheckConstraint, Column, DateTime, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY

from entrelinhas.schema.tables.columns import (
    counter,
    created_at,
    document,
    identity,
    metadata,
    owner,
    required,
)

source = Table(
    "source",
    metadata,
    identity("source"),
    required("kind", Text),
    # A URL may hold a password, so the views show only its label.
    required("location", Text),
    required("label", Text),
    required("collection", Text),
    document("options"),
    Column("every_seconds", Integer),
    Column("cron", Text),
    required("time_zone", Text),
    required("host", Text),
    required("next_run_at", DateTime(timezone=True)),
    created_at(),
    CheckConstraint("kind IN ('essays', 'books')"),
    CheckConstraint("(every_seconds IS NULL) <> (cron IS NULL)"),
    Index("source_once_idx", "kind", "label", "collection", unique=True),
)

# Paths are hashed, since a file's name may be a student's.
source_file = Table(
    "source_file",
    metadata,
    owner("source", primary_key=True),
    Column("path_digest", Text, primary_key=True),
    required("signature", Text),
    counter("problem_count"),
)

source_run = Table(
    "source_run",
    metadata,
    identity("source_run"),
    owner("source"),
    created_at(),
    Column("finished_at", DateTime(timezone=True)),
    *map(counter, ("files", "added", "updated", "unchanged", "removed")),
    required("problems", ARRAY(Text), server_default=text("'{}'")),
    Index("source_run_latest_idx", "source_id", "source_run_id"),
)

# Hashes by which removed essays and books are recognised when their files are read again.
removal = Table("removal", metadata, Column("mark", Text, primary_key=True))
