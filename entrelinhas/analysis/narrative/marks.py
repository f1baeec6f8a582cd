"""The punctuation of dialogue, in any typography."""

from entrelinhas.analysis.narrative.text import Text, Word

# A PDF set in the Symbol font gives ¾ for a dash.
DASHES = "-‐‑‒–—―−─⎯¾"
OPENING_QUOTES, CLOSING_QUOTES, PLAIN_QUOTES = "«“„‘‹", "»”’›", "\"'"
QUOTES = OPENING_QUOTES + CLOSING_QUOTES + PLAIN_QUOTES
STOPS, PAUSES = ".!?…", ",;:"
CLOSERS = {"«": "»", "»": "»", "‹": "›", "‘": "’'", "'": "'’", "„": "“”"}


def is_dash(word: Word) -> bool:
    """A longer run of them is a rule across the page."""
    return 0 < len(word.form) <= 3 and not word.form.strip(DASHES)


def is_mark(word: Word, marks: str) -> bool:
    return bool(word.form) and word.form[0] in marks


def next_mark(text: Text, span: range, marks: str) -> int:
    """The first of those marks in the span, or else its end."""
    return next((at for at in span if text.words[at].form[0] in marks), span.stop)


def has_words(text: Text, span: range) -> bool:
    return any(text[at].is_word for at in span)


def opens_quote(text: Text, at: int) -> bool:
    """A plain mark opens if it leans on what follows."""
    if is_mark(text[at], PLAIN_QUOTES):
        return (text.is_spaced(at) or is_mark(text[at - 1], DASHES + ":(")) and not text.is_spaced(at + 1)
    return is_mark(text[at], OPENING_QUOTES)


def closing_quote(text: Text, span: range) -> int | None:
    """The mark that closes the one at the start of the span."""
    opening, depth = text[span.start].form, 1
    for at in span[1:]:
        form = text.words[at].form
        if form == opening and opens_quote(text, at) and at + 1 < span.stop:
            depth += 1
        elif form in CLOSERS.get(opening, '”"'):
            depth -= 1
            if not depth:
                return at
    return None
