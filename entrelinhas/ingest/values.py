"""Turns the cells of a table into text, keys, numbers and metadata."""

import ast
import json
import math
import re
import warnings
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import clean_line, clean_spacing, clean_text, fold
from entrelinhas.translation import Message

THOUSANDS = re.compile(r"(?<=^[1-9])[., ](?=\d{3}\b)")
NUMBER = re.compile(r"\d{1,9}(?:[.,](?:\d\d?|\d{4,20}))?|\d[.,]\d{1,20}[eE]\+0?\d")
WHOLE = re.compile(r"\d+[.,]0")
LONGEST_KEY = 500
# Folded, so that a dash is "" and #N/D is "nd".
NO_VALUE = ("", "na", "nd", "null", "none", "nan")


def is_blank(value: Any) -> bool:
    if value is None or value == "":
        return True
    return len(text := str(value).strip()) < 10 and fold(text) in NO_VALUE


def as_list(value: Any) -> list[Any] | None:
    """A list, or a cell that holds one as a JSON or Python literal. Nothing in it is ever run."""
    if isinstance(value, str) and value.strip().startswith("[") and value.strip().endswith("]"):
        if re.fullmatch(r"\[[\d.\s]+\]", value.strip()):
            # As NumPy prints it, with no commas.
            return list(value.strip()[1:-1].split())
        for parse in (json.loads, ast.literal_eval):
            try:
                with warnings.catch_warnings(action="ignore"):
                    value = parse(value.strip())
                break
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return value if isinstance(value, list) else None


def as_text(value: Any, what: str) -> str:
    """Text with one paragraph per line, from a string or a list of paragraphs."""
    paragraphs = as_list(value)
    if paragraphs is not None and all(isinstance(each, str) for each in paragraphs):
        return clean_text("\n".join(paragraphs))
    if value is None or isinstance(value, str):
        return clean_text(value or "")
    raise InputError(Message("the {what} is not text.", what=what))


def as_line(value: Any) -> str | None:
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return None if is_missing else clean_line(str(value)) or None


def as_key(value: Any) -> str | None:
    """An id as text. A spreadsheet's 7.0 is 7."""
    key = as_line(value)
    if key and len(key) > LONGEST_KEY:
        raise InputError(
            Message(
                "the id has {length} characters, and the limit is {limit}.",
                length=len(key),
                limit=LONGEST_KEY,
            )
        )
    return key[:-2] if key and WHOLE.fullmatch(key) else key


def as_number(value: Any) -> float | None:
    """With a decimal comma or point. No grade or year has three decimals, so 1.000 is a thousand."""
    text = THOUSANDS.sub("", as_line(value) or "")
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def as_integer(value: Any, what: str, highest: int) -> int | None:
    if is_blank(value):
        return None
    if (number := as_number(value)) is None or not number.is_integer() or number > highest:
        text = as_line(value) or ""
        raise InputError(
            Message(
                "the {what} is {text!r}, and must be a whole number from 0 to {highest}.",
                what=what,
                text=text[:20],
                highest=highest,
            )
        )
    return int(number)


def as_metadata(value: Any) -> Any:
    """The value without the characters that Postgres cannot store."""
    if isinstance(value, dict):
        return {clean_line(name): as_metadata(each) for name, each in value.items()}
    if isinstance(value, list):
        return [as_metadata(each) for each in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else clean_spacing(str(value)).strip()


def agree(one: object, other: object) -> bool:
    """What is not known contradicts nothing."""
    return one is None or other is None or one == other
