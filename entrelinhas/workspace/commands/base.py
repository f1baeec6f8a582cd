"""Makes methods of the plain functions that take a session."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from entrelinhas.queries.rows import Rows
from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.workspace.session import Session

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")


class Commands(ABC, Generic[T]):
    present: Callable[[Rows], T]

    @abstractmethod
    def session(self) -> Session: ...


def method(function: Callable[Concatenate[Session, P], R]) -> Callable[Concatenate[Commands[Any], P], R]:
    """Makes a method of a function. Each call has a session of its own."""

    @wraps(function)
    def call(workspace: Commands[Any], /, *arguments: P.args, **options: P.kwargs) -> R:
        return function(workspace.session(), *arguments, **options)

    return call


def command(function: Callable[Concatenate[Session, P], Rows]) -> Callable[Concatenate[Commands[T], P], T]:
    """The same for a function that returns rows, which are presented with the problems met on the way."""

    @wraps(function)
    def call(workspace: Commands[T], /, *arguments: P.args, **options: P.kwargs) -> T:
        session = workspace.session()
        rows = function(session, *arguments, **options)
        rows.problems = session.problems
        return workspace.present(rows)

    # What `help` shows a Python user, whose workspace presents rows as DataFrames.
    call.__signature__ = inspect.signature(function).replace(return_annotation="DataFrame")  # type: ignore[attr-defined]
    return call


def change(function: Callable[Concatenate[Session, P], Rows]) -> Callable[Concatenate[Commands[T], P], T]:
    """A command that writes, and so may leave the planner's statistics stale."""

    @wraps(function)
    def call(session: Session, /, *arguments: P.args, **options: P.kwargs) -> Rows:
        rows = function(session, *arguments, **options)
        refresh_statistics(session.connection)
        return rows

    return command(call)


def lookup(query: Callable[Concatenate[Connection, P], R]) -> Callable[Concatenate[Commands[Any], P], R]:
    """Makes a method of a query."""

    @wraps(query)
    def call(workspace: Commands[Any], /, *arguments: P.args, **options: P.kwargs) -> R:
        return query(workspace.session().connection, *arguments, **options)

    return call
