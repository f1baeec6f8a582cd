"""Imports many modules: all of a folder's, and without the garbage collector's pauses."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def modules_in(package: str) -> list[ModuleType]:
    """For modules that declare commands, routes or tables by being imported."""
    found = walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]


@contextmanager
def uncollected() -> Iterator[None]:
    """What exists by the end of the block is never searched for garbage. Only for a process of our own.

    Modules last as long as the process, and searching them takes a third of a short command's time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
