"""Written by `make migration`. Steps by hand go in 0002_before.sql and 0002_data.sql."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
