"""The kinds of column that the tables share."""

from typing import Any

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Identity, Integer, MetaData, func, text
from sqlalchemy.dialects.postgresql import JSONB

metadata = MetaData(naming_convention={"ix": "%(table_name)s_%(column_0_N_name)s_idx"})


def identity(table: str, kind: Any = Integer) -> Column[Any]:
    return Column(f"{table}_id", kind, Identity(), primary_key=True)


def owner(table: str, **options: Any) -> Column[Any]:
    """A reference to the row that this one derives from, and is deleted with."""
    return Column(
        f"{table}_id", ForeignKey(f"{table}.{table}_id", ondelete="CASCADE"), nullable=False, **options
    )


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def flag(name: str, default: bool = False) -> Column[Any]:
    return required(name, Boolean, server_default=text(str(default).lower()))


def counter(name: str) -> Column[Any]:
    return required(name, Integer, server_default=text("0"))


def document(name: str) -> Column[Any]:
    return required(name, JSONB, server_default=text("'{}'"))


def created_at() -> Column[Any]:
    return required("created_at", DateTime(timezone=True), server_default=func.now())
