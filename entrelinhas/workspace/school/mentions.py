"""Finds the essays that carry a student's name without being theirs."""

import re
import unicodedata

from entrelinhas.ingest.school.names import words_of
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
ACCENTED = "áàâãäçéèêëíìîïñóòôõöúùûü"
GAP = "[^[:alnum:]]"
# A number may touch a name, as in ana_souza2, but does not prolong a number.
START, END = "(^|[^[:alpha:]])", "($|[^[:alnum:]]|(?<![0-9])[0-9])"


def pattern_for(connection: Connection, student_id: int) -> str:
    """For Postgres: any of their e-mails, or their first name and a surname, however spelt."""
    patterns = []
    for name, email in connection.execute(SQL["names"], {"student_id": student_id}):
        patterns += [re.escape(email)] if email else []
        if words := [*map(_any_spelling, words_of(name or ""))]:
            between = "|".join([*words[1:-1], "d[aeo]s?", "[[:alpha:]]"])
            # Somebody with four names may sign with either surname.
            ends = "|".join(dict.fromkeys([*words[1:][-1:], *words[2:-1]]))
            patterns.append(f"{words[0]}({GAP}*({between}))*{GAP}*({ends})" if ends else words[0])
    return f"{START}({'|'.join(patterns)}){END}" if patterns else ""


def essays_with(connection: Connection, pattern: str) -> list[int]:
    """In their text, their file's name, their other columns or their own student's name."""
    return (
        [essay_id for (essay_id,) in connection.execute(SQL["essays"], {"pattern": pattern})]
        if pattern
        else []
    )


def _any_spelling(word: str) -> str:
    """Both cases are listed, since a server's locale may not know those of accented letters."""
    spellings = (
        "".join(each for each in ACCENTED if unicodedata.normalize("NFD", each)[0] == letter)
        for letter in word
    )
    return "".join(f"[{letter}{own}{own.upper()}]" for letter, own in zip(word, spellings, strict=True))
