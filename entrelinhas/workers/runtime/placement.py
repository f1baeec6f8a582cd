"""Decides how many workers a machine takes, and which device and how many threads each gets."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from entrelinhas.settings import Settings
from entrelinhas.workers.stages.stage import Resource

GB = 2**30
WORKER_MEMORY = {"cores": GB, "encoders": 2 * GB}
WORKER_GPU_MEMORY = 4 * GB
CORES_PER_ENCODER = 4
"""One process keeps this many cores busy with its encoder, so on fewer a second would only take memory."""
MOST_WORKERS = 48
"""Half of the connections that Postgres allows by default."""
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Placement(NamedTuple):
    device: str
    threads: int


class Machine(NamedTuple):
    cores: int
    memory: int
    gpus: dict[str, int]
    """The memory of each."""


def find_placements(settings: Settings, resource: Resource) -> list[Placement]:
    return plan_placements(survey(settings.device), resource, settings.workers)


def plan_placements(machine: Machine, resource: Resource, wanted: int | None = None) -> list[Placement]:
    """Several workers on one GPU keep it busy while each of them reads, tokenises or writes."""
    if resource == "encoders" and machine.gpus:
        # One share is left for the leader, which has used the GPU too.
        room = {name: max(memory // WORKER_GPU_MEMORY - 1, 1) for name, memory in machine.gpus.items()}
        devices = [name for turn in range(max(room.values())) for name in room if turn < room[name]]
        useful = min(max(machine.cores, len(room)), len(devices))
    else:
        devices, useful = ["cpu"], machine.cores // (CORES_PER_ENCODER if resource == "encoders" else 1)
    count = wanted or max(min(useful, machine.memory // WORKER_MEMORY[resource], MOST_WORKERS), 1)
    threads, spare = divmod(max(machine.cores, count), count)
    return [Placement(devices[number % len(devices)], threads + (number < spare)) for number in range(count)]


def survey(requested: str | None) -> Machine:
    import joblib
    import psutil
    import torch

    from entrelinhas.analysis.encoder.hardware import pick_device

    device, memory = pick_device(requested), psutil.virtual_memory().available
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            memory = min(memory, int(Path(path).read_text(encoding="ascii")))
    # Other GPUs, such as Apple's, use the machine's memory.
    gpus = {} if device.type == "cpu" else {str(device): memory}
    if device.type == "cuda":
        numbers = [device.index] if ":" in (requested or "") else range(torch.cuda.device_count())
        gpus = {f"cuda:{number}": torch.cuda.get_device_properties(number).total_memory for number in numbers}
    # torch follows OMP_NUM_THREADS, and joblib a container's share of the cores.
    return Machine(min(torch.get_num_threads(), joblib.cpu_count()), memory, gpus)
