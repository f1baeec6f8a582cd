"""Reads a table that describes books, and finds each file's row in it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.file import File
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.tables import read_table
from entrelinhas.ingest.values import as_integer, as_line

LAYOUT = Layout(
    {
        "file": ("file", "arquivo", "filename", "path", "nome do arquivo"),
        "title": ("title", "título", "obra"),
        "author": ("author", "autor", "autora"),
        "year": ("year", "ano", "ano de publicação"),
        "movement": ("movement", "movimento", "movimento literário"),
    },
    required=["file"],
)

Description = dict[str, Any]
"""A book's title, author, year and movement, and any other columns, by name."""
Listing = dict[str, list[tuple[list[str], Description]]]
"""For each file name in the metadata, its rows: their folders, innermost first, and what they say."""


def parse_description(cells: Mapping[str, Any]) -> Description:
    """Known columns get their English names. An empty cell gives None."""
    names = LAYOUT.assign(cells)
    description: Description = {
        names.get(name) or as_line(name) or "": as_line(cell) for name, cell in cells.items()
    }
    if "year" in description:
        description["year"] = as_integer(description["year"], "year", 2999)
    return description


def read_metadata(file: File, problems: list[str]) -> Listing:
    described: Listing = defaultdict(list)
    for record in read_table(file, LAYOUT, problems):
        cells = record.extras | record.fields
        try:
            cells = parse_description(cells)
        except InputError as error:
            problems.append(f"{record.place}: {error} The rest of the row is used.")
            cells = parse_description(cells | {"year": None})
        name, *folders = _backwards(cells.pop("file", None) or "")
        described[name].append((folders, {key: value for key, value in cells.items() if value is not None}))
    return described


def _backwards(path: str) -> list[str]:
    return [name for part in reversed(re.split(r"[/\\]", path)) if (name := fold(part))] or [""]


def match_rows(files: list[File], described: Listing) -> dict[str, Description | None]:
    """By origin, the row that shares the longest tail with each listed file's path; None if in doubt."""
    claims = defaultdict(list)
    for file in files:
        name, folders = fold(file.parts[-1]), _backwards(file.origin)[1:]
        fits = {}
        for key in (name, fold(file.stem)):
            for at, (listed, _) in enumerate(described.get(key, ())):
                shared = max(n for n in range(len(listed) + 1) if folders[:n] == listed[:n])
                fits[key, at] = (shared, shared == len(listed), key == name)
        for row, fit in fits.items():
            if fit == max(fits.values()):
                claims[row, name].append((fit, file.origin))
    matched: dict[str, Description | None] = {}
    for ((key, at), _), claimants in claims.items():
        # Of files with one name, a row describes only the one that it fits best.
        best = max(claimants)[0]
        origins = {origin for fit, origin in claimants if fit == best}
        description = described[key][at][1] if len(origins) == 1 else None
        for origin in origins:
            matched[origin] = description if matched.get(origin, description) == description else None
    return matched
