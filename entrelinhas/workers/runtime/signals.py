"""Stops a worker cleanly on SIGTERM or Ctrl-C."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

GRACE_SECONDS = 5
STOPS = (signal.SIGTERM, signal.SIGINT)


@contextmanager
def stop_on_signals(stopping: threading.Event) -> Iterator[None]:
    """The batch at hand gets a few seconds to finish. Then, or at a second signal, it is rolled back."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    impatience = threading.Timer(GRACE_SECONDS, signal.raise_signal, [signal.SIGINT])
    received: list[int] = []

    def handle(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) > 1:
            raise KeyboardInterrupt
        # The interrupted code may hold the event's lock.
        threading.Thread(target=stopping.set).start()
        impatience.start()

    previous = [signal.signal(number, handle) for number in STOPS]
    try:
        yield
    except KeyboardInterrupt:
        stopping.set()
    finally:
        impatience.cancel()
        for number, handler in zip(STOPS, previous, strict=True):
            signal.signal(number, handler)
