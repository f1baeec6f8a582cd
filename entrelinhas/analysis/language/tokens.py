"""Where tokens begin and end. Contractions, verbs with clitics and compounds stay whole."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_LONGEST_WORD = 100

# These stand before a name or a number, so their full stop never ends a sentence.
TITLES = (
    "sra?s?|srta|snr[as]?|dra?s?|profa?|fr|pe|st[oa]?|mrs?|mme|mlle|exm(?:a|os?)|ill?m[oa]|rev|revmo|mons|eng"
    "|av|cap|págs?|pag|pp|vol|art|séc|cf"
)
_ABBREVIATIONS = f"{TITLES}|exas?|excia|exª|sª|vmc?|vmcê|vossemc|etc|cia|ltda|jr|inc|tel|nº"

_LETTER = r"[^\W\d_]"
_RUN = rf"(?:[^\W_]|[\u00ad\u0300-\u036f]){{1,{_LONGEST_WORD}}}"
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)[\w./%?=&\#~-]{{1,200}}[\w/]
    | (?:(?i:exc?|s|sr|snr|n|dr|d)|\d{{1,4}})\.[ªº°]s?(?!\w)                 # Ex.ª, n.º, 1.º
    | (?:Exc?|S|Sr|Snr)\.(?:as?|mo|ma)(?!\w)                                 # Ex.a, once Ex.ª
    | (?i:{_ABBREVIATIONS})\.(?!\.\.(?!\.))
    | (?:(?<=[Vv]\.)|(?<=[VvSs]\.\s))(?i:ex|exc|sa|s)\.(?!\.\.(?!\.))        # V. Ex., v. s.
    | (?:[A-Z]|v(?=\.\s?(?i:ex|s\.|sa\.|m\.)))\.(?!\.)                       # D., an initial
    | [A-Z]{{1,3}}r?\$
    | \d{{1,20}}(?:[.,:/$]\d{{1,20}}){{1,8}}(?:[ºª]|{_LETTER}{{1,3}}(?!\w))?
    | {_RUN}(?:[-‐‑'’]{_RUN}){{0,8}}
    | \.{{2,{_LONGEST_WORD}}} | -{{2,{_LONGEST_WORD}}} | \*{{2,{_LONGEST_WORD}}} | _{{2,{_LONGEST_WORD}}}
    | \S
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    start: int  # within the sentence's text
    form: str
    modern: str
    lemma: str
    pos: str
    morph: str
    head: int | None  # its position in the sentence; None for the root, and where the pipeline has no parser
    dep: str | None


def token_spans(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """Yield the offsets of the tokens in `text[start:end]`. Only white space lies between them."""
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        yield match.span()


def forms_and_spaces(text: str, spans: Sequence[tuple[int, int]]) -> tuple[list[str], list[bool]]:
    """Return the tokens at these offsets, and whether white space follows each."""
    return [text[start:end] for start, end in spans], [text[end : end + 1].isspace() for _, end in spans]


def typed_spans(phrase: str) -> list[tuple[int, int]]:
    """Cut what a user typed as the books are cut, whatever its case: "d. maria" has two tokens."""
    return list(token_spans(re.sub(r"(?<!\S)[a-z]", lambda first: first[0].upper(), phrase)))


def typed_tokens(phrase: str) -> list[str]:
    """A wildcard is a letter of its token."""
    return [phrase[start:end] for start, end in typed_spans(phrase.replace("*", "x"))]
