"""Checks the names that a scholar gives."""

from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.translation import Message

LONGEST_NAME = 200


def short_name(written: str) -> str:
    """On one line. It may be empty."""
    if len(name := clean_line(written)) > LONGEST_NAME:
        raise UsageError(Message("A name can have up to {limit} characters.", limit=LONGEST_NAME))
    return name
