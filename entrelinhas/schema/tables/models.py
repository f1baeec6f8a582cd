"""Models, their files where they were trained here, and the jobs that train them."""

from sqlalchemy import (
    CheckConstraint,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    text,
)

from entrelinhas.schema.tables.columns import created_at, document, flag, identity, metadata, owner, required

model = Table(
    "model",
    metadata,
    identity("model"),
    required("role", Text),
    required("state", Text),
    # Null until a worker first needs the model and settles it for the whole workspace.
    Column("name", Text),
    Column("revision", Text),
    Column("fingerprint", Text),
    Column("base_model_id", ForeignKey("model.model_id")),
    document("settings"),
    created_at(),
    CheckConstraint("state IN ('active', 'incoming', 'idle')"),
    Index("model_one_per_role_idx", "role", "state", unique=True, postgresql_where=text("state <> 'idle'")),
)

training = Table(
    "training",
    metadata,
    identity("training"),
    required("kind", Text),
    document("settings"),
    document("outcome"),
    Column("model_id", ForeignKey("model.model_id", ondelete="SET NULL")),
    created_at(),
    Column("finished_at", DateTime(timezone=True)),
)

training_epoch = Table(
    "training_epoch",
    metadata,
    owner("training", primary_key=True),
    Column("epoch", Integer, primary_key=True),
    document("metrics"),
    created_at(),
)

# A user's request to move every stored result of a role to its active model.
upgrade = Table(
    "upgrade",
    metadata,
    identity("upgrade"),
    required("role", Text),
    # Whether trained graders whose base is gone have yet to be queued for training.
    flag("retrains"),
    Column("model_id", ForeignKey("model.model_id")),
    document("outcome"),
    created_at(),
    Column("finished_at", DateTime(timezone=True)),
    Index("upgrade_one_per_role_idx", "role", unique=True, postgresql_where=text("finished_at IS NULL")),
)


def _files_of(table: str) -> Table:
    """A folder kept in parts, since one value cannot hold more than a gigabyte."""
    return Table(
        f"{table}_file",
        metadata,
        owner(table, primary_key=True),
        Column("path", Text, primary_key=True),
        Column("part", Integer, primary_key=True),
        required("data", LargeBinary),
    )


model_file = _files_of("model")
training_file = _files_of("training")
