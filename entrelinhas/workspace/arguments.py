"""Reads the arguments that many operations take."""

import difflib
from collections.abc import Collection, Iterable
from os import PathLike
from typing import Any

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.translation import Message

File = str | PathLike[str]


def listed(values: object) -> list[Any]:
    """Lets Python callers pass one value where a command takes several."""
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def resolve(name: str, known: Collection[str], what: str) -> str:
    """The known name that the user means, whatever its letter case or accents."""
    matches = [name] if name in known else [each for each in known if fold(each) == fold(name)]
    if len(matches) == 1:
        return matches[0]
    choices = matches or (list(known) if len(known) <= 20 else difflib.get_close_matches(name, known, 5, 0))
    if not (options := ", ".join(choices)):
        raise InputError(Message("There is no {what} {name!r}. There are none yet.", what=what, name=name))
    raise InputError(
        Message("There is no {what} {name!r}. Choose from: {choices}.", what=what, name=name, choices=options)
    )


def row_limit(limit: int | None) -> int | None:
    """0 means all the rows."""
    if limit is not None and limit < 0:
        raise UsageError("--limit cannot be negative. Use 0 for all the rows.")
    return limit or None
