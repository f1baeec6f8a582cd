"""Expected failures. Each message gives the cause and the remedy, and is shown without a traceback."""

from typing import Self

from entrelinhas import translation


class Message(translation.Message):
    """A message in English, with the Portuguese wording that the workbench's pages show instead."""

    portuguese: str

    def __new__(cls, english: str, portuguese: str = "") -> Self:
        message = super().__new__(cls, english)
        message.portuguese = portuguese
        return message

    def translated(self, language: str) -> str:
        return (language == "pt" and self.portuguese) or self.msgid


def in_portuguese(text: object) -> str:
    """A message or an error that has no such wording stays as it is."""
    return translation.translate(text, "pt")


def located(place: object, cause: object) -> translation.Message:
    """A message or an error, after the file or the row that it is about."""
    return translation.Message("{place}: {cause}", place=place, cause=cause)


class EntrelinhasError(Exception):
    """Base of every error that Entrelinhas raises on purpose.

    One that a teacher or a scholar can cause from a page is given in Portuguese too, naming no option.
    """

    def __init__(self, english: str, portuguese: str = "") -> None:
        super().__init__(Message(english, portuguese) if portuguese else english)


class InputError(EntrelinhasError):
    """A file, row or name given by the user cannot be used."""


class UsageError(InputError):
    """An option has a value, or a combination of values, that makes no sense."""


class UnavailableError(InputError):
    """A file or an address could not be read this time, whatever it holds."""


class NotFoundError(InputError):
    """An id names something that is not there."""


class PendingError(EntrelinhasError):
    """The answer needs work that the workers have yet to do."""


class MachineError(EntrelinhasError):
    """The machine cannot do the work, whichever row it is given."""


class ModelError(MachineError):
    """A model cannot be fetched or loaded."""


class DatabaseError(MachineError):
    """The database cannot be started, reached or set up."""
