"""What the addresses of these pages have in common. They hold all of a page's state."""

import re
from typing import Any, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, Field, model_validator

from entrelinhas.queries.books.pages.hits import Hit
from entrelinhas.queries.books.pages.passages import Passage
from entrelinhas.reports.books.wording import Wording
from entrelinhas.translation import Message

OWN_PAGE = re.compile(r"[a-z][\w/]*(\?[^\s#]*)?")


class Address(BaseModel):
    where: list[str] = []
    voice: Literal["", "narration", "speech"] = ""
    a: list[str] = []
    """Conditions that choose a subcorpus within the filter."""
    b: list[str] = []
    side: int = Field(0, ge=0, le=1)
    """Whose passages are shown: those of A or of B."""
    view: Literal["lines", "sentences"] = "lines"
    sheet: int = Field(1, ge=1)
    """Which page of a long list."""
    file: Literal["", "xlsx", "csv"] = ""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}

    @property
    def conditions(self) -> list[str]:
        return [*self.where, f"speech={self.voice}"] if self.voice else self.where

    def link(self, path: str, **more: object) -> str:
        """To another page, with the same filter."""
        return address(path, **{"where": self.where, "voice": self.voice} | more)

    def side_names(self, wording: Wording) -> list[str]:
        return [
            wording.corpus(self.a),
            wording.corpus(self.b) if self.b else wording.say(Message("The rest")),
        ]


def address(path: str, **values: object) -> str:
    query = urlencode({name: each for name, each in values.items() if each not in (None, "")}, doseq=True)
    return f"{path}?{query}" if query else path


def in_the_book(found: Hit | Passage, topic: str | None = None) -> str:
    place = {"sentence": found.sentence_id, "position": found.position, "length": found.length}
    return address(f"read/{found.book_id}", **place, topic=topic) + "#here"


def own_page(written: str) -> str | None:
    """A way back, unless it leads out of the workbench."""
    return written if OWN_PAGE.fullmatch(written) else None
