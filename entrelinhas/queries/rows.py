"""A query's result, before it becomes a table, a file or a DataFrame."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from psycopg.rows import tuple_row

from entrelinhas.schema.database import Connection

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass
class Rows:
    columns: list[str]
    values: list[tuple[Any, ...]]
    problems: list[str] = field(default_factory=list)
    """What went wrong without stopping the operation."""
    brief: list[str] | None = None
    """The few columns that a terminal's table shows, where there are too many for a person to read."""
    prose: list[str] | None = None
    """The paragraphs that a terminal shows in place of a table."""

    @classmethod
    def one(cls, **row: Any) -> "Rows":
        return cls(list(row), [tuple(row.values())])

    @classmethod
    def of(cls, kind: type[NamedTuple], found: Iterable[tuple[Any, ...]]) -> "Rows":
        return cls(list(kind._fields), list(found))

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.values]

    def only(self, columns: list[str]) -> "Rows":
        places = [self.columns.index(name) for name in columns]
        return Rows(columns, [tuple(row[at] for at in places) for row in self.values])

    def to_frame(self) -> "DataFrame":
        import pandas

        frame = pandas.DataFrame.from_records(self.values, columns=self.columns, coerce_float=True)
        for number, column in enumerate(zip(*self.values, strict=True)):
            # A missing year must not turn the others into 1869.0.
            if set(map(type, column)) == {int, type(None)}:
                frame.isetitem(number, pandas.array(column, dtype="Int64"))
        frame.attrs["problems"] = self.problems
        return frame


def fetch(connection: Connection, query: str, **parameters: object) -> Rows:
    cursor = connection.cursor(row_factory=tuple_row).execute(query, parameters or None)
    return Rows([column.name for column in cursor.description or []], cursor.fetchall())
