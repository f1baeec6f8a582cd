"""Tells the faults of a row from those of the machine, for which no row is blamed."""

import re

import psycopg
from psycopg import errors

from entrelinhas.errors import MachineError

CONFLICTS = (errors.DeadlockDetected, errors.SerializationFailure)
MACHINE_FAULTS = (
    MachineError,
    OSError,
    ImportError,
    psycopg.OperationalError,
    errors.InsufficientPrivilege,
    errors.ReadOnlySqlTransaction,
)
# torch reports these as plain RuntimeErrors.
NO_MEMORY = re.compile(r"out of memory|can't allocate memory|not enough memory|ALLOC_FAILED")
DEVICE_FAULT = re.compile(r"CUDA (driver )?error|cuDNN error|MPS backend")


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError | errors.OutOfMemory) or _torch_says(NO_MEMORY, error)


def is_machine_fault(error: Exception) -> bool:
    if isinstance(error, errors.ProgramLimitExceeded):
        return False
    return isinstance(error, MACHINE_FAULTS) or is_out_of_memory(error) or _torch_says(DEVICE_FAULT, error)


def cause_of(error: Exception) -> str:
    """The first line alone: the lines after it may quote an essay."""
    kind = "" if isinstance(error, MachineError) else f"{type(error).__name__}: "
    return f"{kind}{error}".partition("\n")[0].replace("\0", "")[:500]


def _torch_says(words: re.Pattern[str], error: Exception) -> bool:
    return isinstance(error, RuntimeError) and bool(words.search(str(error)))
