"""Messages are written in English and translated by the catalogues in `locale/`."""

import gettext
import io
from collections.abc import Mapping
from datetime import date
from functools import cache
from numbers import Number
from pathlib import Path
from typing import Self

CATALOGUES = {"pt": Path(__file__).with_name("locale") / "pt_BR" / "LC_MESSAGES"}


class Message(str):
    """Text in English that can still be translated: `Message("No book has the id {id}.", id=7)`.

    The first argument is a literal, so that `make messages` finds it. Given no values, it keeps its
    placeholders for `filled`.
    """

    msgid: str
    values: Mapping[str, object]

    def __new__(cls, msgid: str, /, **values: object) -> Self:
        # An error or an open file is kept as its text, since it may not pickle.
        kept = {name: each if isinstance(each, Number | date) else str(each) for name, each in values.items()}
        message = super().__new__(cls, fill(msgid, kept))
        message.msgid, message.values = msgid, kept
        return message

    def __str__(self) -> Self:
        """So that `str(error)` is still a message."""
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str], Mapping[str, object]]:
        return (self.msgid,), self.values

    def filled(self, **values: object) -> "Message":
        return Message(self.msgid, **values)

    def translated(self, language: str) -> str:
        values = {
            name: value.translated(language) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return fill(catalogue(language).gettext(self.msgid), values)


def translate(text: object, language: str) -> str:
    """A message, or an error that holds one, in the language. Anything else is its own text."""
    text = str(text)
    return text.translated(language) if isinstance(text, Message) else text


def fill(text: str, values: Mapping[str, object]) -> str:
    return text.format_map(values) if values else text


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """The language's .po files, compiled in memory so that no compiled file can go stale."""
    found = gettext.NullTranslations()
    if language in CATALOGUES:
        from babel.messages import mofile, pofile

        for path in sorted(CATALOGUES[language].glob("*.po")):
            compiled = io.BytesIO()
            with path.open("rb") as file:
                mofile.write_mo(compiled, pofile.read_po(file, abort_invalid=True))
            compiled.seek(0)
            found.add_fallback(gettext.GNUTranslations(compiled))
    return found
