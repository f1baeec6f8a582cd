"""Reads dates as spreadsheets and forms write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, Literal

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.values import as_line

Order = Literal["day first", "month first", "unknown"]

NUMERIC = re.compile(r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})(?!\d)")
SERIAL = re.compile(r"[345]\d{4}([.,]\d+)?")
SERIAL_ORIGIN = date(1899, 12, 30)
MONTHS = ("jan", "fev|feb", "mar", "abr|apr", "mai|may", "jun",
          "jul", "ago|aug", "set|sep", "out|oct", "nov", "dez|dec")  # fmt: skip


def find_order(values: Iterable[Any], header: str) -> Order:
    """A day past 12 settles a column. Failing that, a Portuguese header puts the day first."""
    matches = [*filter(None, (NUMERIC.match(as_line(value) or "") for value in values))]
    for match in matches:
        if len(match[1]) < 4 and max(int(match[1]), int(match[2])) > 12:
            return "day first" if int(match[1]) > 12 else "month first"
    # Microsoft Forms writes 3/4/25 for the fourth of March, in any language.
    if fold(header) in ("horadeconclusao", "completiontime") and all(len(each[3]) == 2 for each in matches):
        return "month first"
    return "unknown" if fold(header).startswith(("date", "timestamp", "completion", "last")) else "day first"


def as_date(value: Any, order: Order) -> date | None:
    text = (as_line(value) or "").lower()
    if SERIAL.fullmatch(text):
        return SERIAL_ORIGIN + timedelta(int(text[:5]))
    if match := NUMERIC.match(text):
        day, month, year = map(int, match.groups())
        if len(match[1]) == 4:
            day, year = year, day
        elif order == "month first":
            day, month = month, day
        elif order == "unknown" and day != month:
            return None
    else:
        named = [number for number, name in enumerate(MONTHS, 1) if re.search(rf"\b(?:{name})", text)]
        if len(named) != 1 or len(numbers := re.findall(r"\d{1,4}", text)) < 2 or len(numbers[0]) > 2:
            return None
        day, month, year = int(numbers[0]), named[0], int(numbers[1])
    try:
        return date(year + 2000 * (year < 100), month, day)
    except ValueError:
        return None
