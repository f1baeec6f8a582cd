"""Shares a CPU's cores out by batch, which wastes less than splitting every operation among them."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# More would queue for Python's interpreter lock.
MOST_AT_ONCE = 8
# By default a thread that runs Python keeps that lock for 5 ms, and another needs it after each operation.
SWITCH_SECONDS = 0.0001


def threads_for(device: torch.device) -> int:
    return torch.get_num_threads() if device.type == "cpu" else 1


def run_side_by_side(run: Callable[[Batch], Result], batches: Sequence[Batch], threads: int) -> list[Result]:
    at_once = min(threads, len(batches), MOST_AT_ONCE)
    if at_once <= 1:
        return [run(batch) for batch in batches]
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with ThreadPoolExecutor(at_once, initializer=_use_threads, initargs=(threads // at_once,)) as pool:
            return list(pool.map(run, batches))
    finally:
        # The pool's setting has also become the default for threads that start later.
        torch.set_num_threads(threads)


def _use_threads(count: int) -> None:
    # Asking first has torch apply its default now, and not later over this thread's own number.
    if torch.get_num_threads() != count:
        torch.set_num_threads(count)
