"""Alembic's entry point. It runs on the connection that `schema.migrate` lends it."""

from alembic import context

from entrelinhas.schema.database import SCHEMA
from entrelinhas.schema.tables import metadata


def _is_declared(name: str | None, kind: str, _parents: object) -> bool:
    # Each encoder's HNSW index is made when its passages are embedded, since it needs the vectors' width.
    return name != "alembic_version" and not (kind == "index" and str(name).startswith("passage_vector_hnsw"))


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table_schema=SCHEMA,
    include_name=_is_declared,
)
context.run_migrations()
