"""Decides how many workers a machine takes, and which device and how many threads each gets."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from entrelinhas.settings import Settings

WORKER_MEMORY = 2 * 2**30
WORKER_GPU_MEMORY = 4 * 2**30
MOST_WORKERS = 48
"""Half of the connections that Postgres allows by default."""
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Seat(NamedTuple):
    device: str
    threads: int


class Machine(NamedTuple):
    cores: int
    memory: int
    devices: dict[str, int]
    """How many workers each has the memory for."""


def find_seats(settings: Settings) -> list[Seat]:
    return plan_seats(survey(settings.device), settings.workers)


def plan_seats(machine: Machine, wanted: int | None = None) -> list[Seat]:
    """A worker per core, as far as memory allows, and at least one per GPU.

    Several workers on one GPU keep it busy while each of them reads, tokenises or writes.
    """
    devices = machine.devices
    in_turn = [name for turn in range(max(devices.values())) for name in devices if turn < devices[name]]
    fitting = min(
        max(machine.cores, len(devices)), machine.memory // WORKER_MEMORY, len(in_turn), MOST_WORKERS
    )
    count = wanted or max(fitting, 1)
    threads, spare = divmod(max(machine.cores, count), count)
    return [Seat(in_turn[number % len(in_turn)], threads + (number < spare)) for number in range(count)]


def survey(requested: str | None) -> Machine:
    import joblib
    import psutil
    import torch

    from entrelinhas.analysis.encoder.hardware import pick_device

    device = pick_device(requested)
    devices = {str(device): MOST_WORKERS}
    if device.type == "cuda":
        numbers = [device.index] if ":" in (requested or "") else range(torch.cuda.device_count())
        sizes = {number: torch.cuda.get_device_properties(number).total_memory for number in numbers}
        devices = {f"cuda:{number}": max(size // WORKER_GPU_MEMORY, 1) for number, size in sizes.items()}
    memory = psutil.virtual_memory().available
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            memory = min(memory, int(Path(path).read_text(encoding="ascii")))
    # torch follows OMP_NUM_THREADS, and joblib a container's share of the cores.
    return Machine(min(torch.get_num_threads(), joblib.cpu_count()), memory, devices)
