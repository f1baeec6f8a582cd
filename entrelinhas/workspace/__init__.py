"""The Python API: a flat facade over the plain functions in `essays`, `books` and `service`."""

from entrelinhas.workspace.facade import Workspace

__all__ = ["Workspace"]
