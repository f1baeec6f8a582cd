"""What the JSON API's requests and answers share."""

from collections.abc import Iterable
from typing import Annotated, Self

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from entrelinhas.queries.rows import Rows

Limit = Annotated[int, Query(ge=1, le=1000)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Merger(Request):
    into: int = Field(description="The id of the one that stays.")


class Answer(BaseModel):
    """It takes the fields that it names from a row that may have others."""

    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def each_of(cls, rows: Rows | Iterable[object]) -> list[Self]:
        return [*map(cls.model_validate, rows.records() if isinstance(rows, Rows) else rows)]

    @classmethod
    def of(cls, rows: Rows) -> Self:
        return cls.each_of(rows)[0]
