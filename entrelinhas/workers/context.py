"""What a stage works with."""

import gc
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, TypeVar, cast

from entrelinhas.schema.database import Connection, Database
from entrelinhas.settings import Settings

T = TypeVar("T")
Models = dict[str, tuple[Hashable, Any]]


@dataclass
class Context:
    settings: Settings
    database: Database
    stopping: Event = field(default_factory=Event)
    """Set it, from any thread, to have the worker return after its batch."""
    _connection: Connection | None = None
    _loaded: Models = field(default_factory=dict)

    @property
    def connection(self) -> Connection:
        """Opened on first use, and again after it is lost."""
        if self._connection is None or self._connection.closed:
            self._connection = self.database.connect()
        return self._connection

    def loaded(self, slot: str, key: Hashable, load: Callable[[], T]) -> T:
        """Keeps one model per slot in memory, until a different one is asked for."""
        if slot not in self._loaded or self._loaded[slot][0] != key:
            self._loaded.pop(slot, None)
            self._loaded[slot] = key, load()
        return cast(T, self._loaded[slot][1])

    def keeping(self, models: Models) -> "Context":
        """The same connection, with models that outlive it."""
        return Context(self.settings, self.database, self.stopping, self.connection, models)

    def unload(self) -> None:
        self._loaded.clear()
        # Models refer to themselves, and would otherwise keep their memory for a long while.
        gc.collect()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._loaded.clear()
