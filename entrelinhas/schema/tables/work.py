"""The state of the queue."""

from sqlalchemy import (
    REAL,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Integer,
    Table,
    Text,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from entrelinhas.schema.tables.columns import (
    counter,
    created_at,
    document,
    flag,
    identity,
    metadata,
    required,
)

workspace = Table(
    "workspace",
    metadata,
    Column("is_only_row", Boolean, primary_key=True, server_default=text("true")),
    counter("topics_revision"),
    flag("embeds_passages"),
    CheckConstraint("is_only_row"),
)

failure = Table(
    "failure",
    metadata,
    Column("stage", Text, primary_key=True),
    Column("subject_id", BigInteger, primary_key=True),
    counter("attempts"),
    flag("is_set_aside"),
    # A worker died holding it, so it is tried alone, in a process that another watches.
    flag("is_suspect"),
    Column("error", Text),
    required("failed_at", DateTime(timezone=True), server_default=func.now()),
)

worker = Table(
    "worker",
    metadata,
    identity("worker"),
    required("host", Text),
    required("pid", Integer),
    required("stages", ARRAY(Text)),
    document("faults"),
    Column("held_stage", Text),
    Column("held_ids", ARRAY(Integer)),
    created_at(),
)

batch = Table(
    "batch",
    metadata,
    identity("batch", BigInteger),
    required("stage", Text),
    required("row_count", Integer),
    required("seconds", REAL),
)
