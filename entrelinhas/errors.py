"""Expected failures. Each message gives the cause and the remedy, and is shown without a traceback."""

from entrelinhas.translation import Message


def located(place: object, cause: object) -> Message:
    """A message or an error, after the file or the row that it is about."""
    return Message("{place}: {cause}", place=place, cause=cause)


class EntrelinhasError(Exception):
    """Base of every error that Entrelinhas raises on purpose.

    One that a page can cause takes a `Message`, whose translation names no option of the command line.
    """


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
