"""Expected failures. Each message gives the cause and the remedy, and is shown without a traceback."""


class EntrelinhasError(Exception):
    """Base of every error that Entrelinhas raises on purpose."""


class InputError(EntrelinhasError):
    """A file, row or name given by the user cannot be used."""


class UsageError(InputError):
    """An option has a value, or a combination of values, that makes no sense."""


class UnavailableError(InputError):
    """A file or an address could not be read this time, whatever it holds."""


class MachineError(EntrelinhasError):
    """The machine cannot do the work, whichever row it is given."""


class ModelError(MachineError):
    """A model cannot be fetched or loaded."""


class DatabaseError(MachineError):
    """The database cannot be started, reached or set up."""
