"""The leader's end of a helper process."""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import IO, Any, cast

from entrelinhas.settings import Settings
from entrelinhas.workers.runtime.orders import Orders
from entrelinhas.workers.runtime.placement import Placement

# Ctrl-C reaches helpers too. One that is still importing ignores it, and its leader asks it to stop.
START = """import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
from entrelinhas.workers.runtime.helper import main
main()"""
# -P keeps the files of the current folder from being imported.
COMMAND = [sys.executable, "-P", "-c", START]
THREAD_LIMITS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")


class Child:
    def __init__(
        self, settings: Settings, orders: Orders, placement: Placement | None, exits: threading.Event
    ) -> None:
        """Unless placed, it has the leader's device and all the cores. It sets `exits` when it has gone."""
        self.orders, self.placement = orders, placement
        self.reports: deque[list[Any]] = deque()
        """Ends with ["exit", status]."""
        self.stage = orders.stages[0]
        self.suspect: int | None = None
        """The row that it is trying alone."""
        self.is_on_trial = False
        """It replaces one that died, and has yet to finish a batch."""
        self.has_ended = False
        """It has left of its own accord, with `fault` as the reason if something went wrong."""
        self.fault: str | None = None
        environment = os.environ | settings.as_environment() | {"PYTHONPATH": os.pathsep.join(sys.path)}
        if placement:
            environment |= dict.fromkeys(THREAD_LIMITS, str(placement.threads)) | {
                "ENTRELINHAS_DEVICE": placement.device
            }
        self._process = subprocess.Popen(
            [*COMMAND, json.dumps(orders)], env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.pid = self._process.pid
        self._reader = threading.Thread(target=self._read, args=[exits], daemon=True)
        self._reader.start()

    def ask_to_stop(self) -> None:
        with suppress(OSError, ValueError):
            os.write(cast(IO[bytes], self._process.stdin).fileno(), b"\n")

    def wait(self, seconds: float | None = None) -> None:
        self._reader.join(seconds)

    def kill(self) -> None:
        self._process.kill()

    def _read(self, exits: threading.Event) -> None:
        with self._process as process:
            for line in cast(IO[bytes], process.stdout):
                # A kill can cut the last line short.
                with suppress(ValueError):
                    self.reports.append(json.loads(line))
            self.reports.append(["exit", process.wait()])
        exits.set()
