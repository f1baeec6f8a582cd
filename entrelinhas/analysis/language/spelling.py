"""The modern spelling of a word, used as the key on which old and new texts match."""

import re


def modernise(word: str) -> str:
    """Return the word in lower case and modern spelling."""
    return re.sub("ll+", "l", word.lower())
