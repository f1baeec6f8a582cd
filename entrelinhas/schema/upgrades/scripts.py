"""Reads the files of schema/sql/, which define the views, functions and triggers."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "sql"

START = re.compile(r"((?:^-- .*\n)*)^CREATE (?:OR REPLACE )?(VIEW|FUNCTION|TRIGGER) (\w+)", re.MULTILINE)
COMMENTED_COLUMN = re.compile(r"^    (?=\S).*?(\w+),? +-- (.+)$", re.MULTILINE)


class Definition(NamedTuple):
    kind: str
    name: str
    comment: str
    body: str
    """All that follows the name, up to the next definition."""

    def statement(self, verb: str) -> str:
        return f"{verb} {self.kind} {self.name}{self.body}"

    def comments(self) -> dict[str, str]:
        """By what COMMENT ON calls each thing."""
        if not self.comment or self.kind == "TRIGGER":
            return {}
        columns = COMMENTED_COLUMN.findall(self.body.partition(";\n")[0]) if self.kind == "VIEW" else []
        return {f"{self.kind} {self.name}": self.comment} | {
            f"COLUMN {self.name}.{column}": comment for column, comment in columns
        }


class Script(NamedTuple):
    preamble: str
    definitions: list[Definition]


def scripts() -> list[Script]:
    found = []
    for text in _texts(FOLDER):
        preamble, *parts = START.split(text)
        definitions = [
            Definition(kind, name, " ".join(line[3:] for line in header.splitlines()), body)
            for header, kind, name, body in zip(*(parts[start::4] for start in range(4)), strict=True)
        ]
        found.append(Script(preamble, definitions))
    return found


def digest() -> str:
    return hashlib.sha256("\0".join(_texts(FOLDER)).encode()).hexdigest()


@cache
def _texts(folder: Path) -> list[str]:
    """Read once, so that a running process keeps to its own release when another is installed over it."""
    return [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.sql"))]
