"""The errors marked in an essay."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class StoredMark(NamedTuple):
    mark_id: int
    start_offset: int
    end_offset: int
    kind: str
    suggestion: str | None
    explanation: str | None
    explanation_en: str | None
    model_id: int | None
    """None for a teacher's."""

    @classmethod
    def among(cls, row: Mapping[str, Any]) -> "StoredMark":
        """From a row that has other columns too."""
        return cls._make(row[name] for name in cls._fields)

    def explained(self, language: str) -> str | None:
        return self.explanation if language == "pt" else self.explanation_en


def shown(connection: Connection, essay_id: int) -> list[StoredMark]:
    """In the order in which they end, which is where their numbers are printed."""
    return records(connection, StoredMark, SQL["of_essay"], essay_id=essay_id)


def dismissed(connection: Connection, essay_id: int) -> list[StoredMark]:
    return records(connection, StoredMark, SQL["dismissed_of_essay"], essay_id=essay_id)
