"""Where sentences start: rules settle the clear cases of dialogue and abbreviation, a model the rest."""

import re
from collections.abc import Sequence

from entrelinhas.analysis.language.tokens import TITLES

_DASHES = "-–—―"
_OPENERS = "«“‘([_*"
_CLOSERS = "»”’)]"
_QUOTES = "\"'"


def _is_stop(form: str) -> bool:
    return form[0] in ".!?…"


def clear_starts(forms: Sequence[str], spaces: Sequence[bool]) -> list[bool | None]:
    """Say of each token whether it starts a sentence, or None where the marks leave it open.

    `spaces` tells whether white space follows each token.
    """
    starts: list[bool | None] = [True]
    previous = forms[0]  # the last token that is not a closing mark
    has_word = previous[0].isalnum()
    for index in range(1, len(forms)):
        form = forms[index]
        if form in _CLOSERS or (form in _QUOTES and not spaces[index - 1]):
            starts.append(False)
            continue
        start = _starts_after(previous, forms[index : index + 4], spaces[index - 1]) if has_word else False
        starts.append(start)
        has_word = form[0].isalnum() or (has_word and not start)
        # An ellipsis after a question or an exclamation mark does not weaken it.
        previous = previous if previous in "!?" and _is_stop(form) else form
    return starts[: len(forms)]


def settle_starts(forms: Sequence[str], spaces: Sequence[bool], guesses: Sequence[bool]) -> list[bool]:
    """Take a model's guesses only where the marks leave the matter open."""
    clear = clear_starts(forms, spaces)
    return [guess if start is None else start for start, guess in zip(clear, guesses, strict=True)]


def _starts_after(previous: str, ahead: Sequence[str], is_spaced: bool) -> bool | None:
    first = next((form for form in ahead if form[0] not in _DASHES + _OPENERS + _QUOTES), ",")
    if not (first[0].isupper() or first[0].isdigit()):
        return None if is_spaced and _is_stop(previous) and first == "..." else False
    if previous == ":":
        return None if ahead[0] != first else False  # only speech may stand apart
    if previous in (".", "!", "?"):
        return True if first[0].isupper() else None
    is_title = previous.endswith(".") and (len(previous) == 2 or re.fullmatch(TITLES, previous[:-1].lower()))
    if previous in ",;" or previous[0] in _OPENERS + _QUOTES or (is_title and previous[0].isalpha()):
        return False
    return None
