"""Measures the encoder's speed alone and beside a second worker, for several settings of OpenMP's spinning.

python -m benchmarks.sharing
"""

import os
import subprocess
import sys
import time

SPIN_COUNTS = ("300000", "10000", "1000", "0")
"""The first is the default of GNU OpenMP."""
SECONDS = 8


def encode() -> None:
    import numpy as np

    from entrelinhas.analysis.encoder.checkpoint import find
    from entrelinhas.analysis.encoder.encoder import Encoder

    encoder = Encoder(find("FacebookAI/xlm-roberta-base"), "cpu")
    essay = [np.arange(1000, 1400)]
    encoder.read(essay, [8])
    print(flush=True)
    for _ in sys.stdin:
        started, subwords = time.monotonic(), 0
        while time.monotonic() < started + SECONDS:
            subwords += encoder.read(essay, [8])[0].states.shape[1]
        print(subwords / (time.monotonic() - started), flush=True)


def speed(workers: list[subprocess.Popen[str]]) -> float:
    for worker in workers:
        print(file=worker.stdin, flush=True)
    return sum(float(worker.stdout.readline()) for worker in workers)


def main() -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OMP_")}
    print("spins  subwords/s: one worker  two workers")
    for spins in SPIN_COUNTS:
        command = [sys.executable, "-m", "benchmarks.sharing", "encode"]
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        workers = [
            subprocess.Popen(command, env=environment | {"GOMP_SPINCOUNT": spins}, **options) for _ in "ab"
        ]
        for worker in workers:
            worker.stdout.readline()
        print(f"{spins:>6} {speed(workers[:1]):22.0f} {speed(workers):12.0f}", flush=True)
        for worker in workers:
            worker.communicate()


if __name__ == "__main__":
    encode() if sys.argv[1:] else main()
