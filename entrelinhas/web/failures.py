"""What the pages and the API say of a failure."""

import logging

import psycopg
from psycopg import errors
from starlette.exceptions import HTTPException

from entrelinhas.errors import DatabaseError, EntrelinhasError, InputError, NotFoundError, PendingError
from entrelinhas.translation import Message
from entrelinhas.workers.runtime.faults import CONFLICTS, cause_of

log = logging.getLogger(__name__)

# psycopg counts these as operational, though the database is answering.
STATEMENT_FAULTS = (
    *CONFLICTS,
    errors.QueryCanceled,
    errors.LockNotAvailable,
    errors.ProgramLimitExceeded,
    errors.OutOfMemory,
)


def describe(error: Exception) -> tuple[int, str]:
    """An expected failure's status and message."""
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case NotFoundError():
            return 404, str(error)
        case PendingError():
            return 409, str(error)
        case InputError():
            return 400, str(error)
        case psycopg.DataError():
            return 400, Message("A value is out of range, or has a character that cannot be stored.")
        case DatabaseError() | psycopg.OperationalError() if not isinstance(error, STATEMENT_FAULTS):
            log.error("A request failed. %s", cause_of(error))
            return 503, Message("The database is not answering. Try again in a moment.")
        case EntrelinhasError():
            log.error("A request failed. %s", cause_of(error))
            return 500, str(error)
        case psycopg.Error():
            log.error("A request failed. %s", cause_of(error))
            return 500, Message("The database could not do this. The server's log has the cause.")
    return 400, Message("A field of the form, or a part of the address, is missing or malformed.")
