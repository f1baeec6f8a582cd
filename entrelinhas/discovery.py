"""Imports a folder's modules, for those that declare commands, routes or tables by being imported."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def modules_in(package: str) -> list[ModuleType]:
    found = walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]
