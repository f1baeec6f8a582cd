"""Where tokens begin and end. Contractions, verbs with clitics and compounds stay whole."""

import re
from collections.abc import Iterator

LONGEST_WORD = 100

# These stand before a name or a number, so their full stop never ends a sentence.
TITLES = frozenset(
    "sr sra srs sras srta snr snra snrs dr dra drs dras prof profa fr pe sto sta mr mrs mme mlle st "  # noqa: SIM905
    "exmo exma exmos ilmo ilma illmo illma rev revmo mons eng av cap pág págs pag pp vol art séc cf".split()
)
ABBREVIATIONS = TITLES | frozenset(
    "ex exa exas exc excia exª sa sª vm vmc vmcê vossemc etc cia ltda jr inc tel nº".split()  # noqa: SIM905
)

_LETTER = r"[^\W\d_]"
_RUN = rf"(?:[^\W_]|[\u00ad\u0300-\u036f]){{1,{LONGEST_WORD}}}"
_SHORTENED = "|".join(sorted(ABBREVIATIONS - {"ex", "exc", "sa"}))
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)[\w./%?=&\#~-]{{1,200}}[\w/]
    | (?:(?i:exc?|s|sr|snr|n|dr|d)|\d{{1,4}})\.[ªº°]s?(?!\w)                 # Ex.ª, n.º, 1.º
    | (?:Exc?|S|Sr|Snr)\.(?:as?|mo|ma)(?!\w)                                 # Ex.a, with the raised letter lost
    | (?i:{_SHORTENED})\.(?!\.\.(?!\.))
    | (?:(?<=[Vv]\.)|(?<=[VvSs]\.\s))(?i:ex|exc|sa|s)\.(?!\.\.(?!\.))        # V. Ex., v. s.
    | (?:[A-Z]|v(?=\.\s?(?i:ex|s\.|sa\.|m\.)))\.(?!\.)                       # D., an initial
    | [A-Z]{{1,3}}r?\$
    | \d{{1,20}}(?:[.,:/$]\d{{1,20}}){{1,8}}(?:[ºª]|{_LETTER}{{1,3}}(?!\w))?
    | {_RUN}(?:[-‐‑'’]{_RUN}){{0,8}}
    | \.{{2,{LONGEST_WORD}}} | -{{2,{LONGEST_WORD}}} | \*{{2,{LONGEST_WORD}}} | _{{2,{LONGEST_WORD}}}
    | \S
    """,
    re.VERBOSE,
)


def token_spans(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """Yield the offsets of the tokens in `text[start:end]`. Only white space lies between them."""
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        yield match.span()
