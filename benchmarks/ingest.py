"""Times `ingest essays` on Excel-style CSV files of growing length, and measures its peak memory.

    python -m benchmarks.ingest [ESSAYS...]

Each essay is about 2,000 characters of the shipped story, with a student of its own and five grades.
"""

import csv
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import entrelinhas
from tests.support import STORY, Shell


def write_essays(path: Path, count: int) -> None:
    words, chance = STORY.read_text(encoding="utf-8").split(), random.Random(0)
    with path.open("w", encoding="cp1252", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerow(
            ["id", "Aluno", "E-mail", "Turma", "Data", "Tema", "Redação", "C1", "C2", "C3", "C4", "C5"]
        )
        for number in range(count):
            text = "\n".join(" ".join(chance.choices(words, k=90)) for _ in range(4))
            student = f"Aluno {number}", f"aluno{number}@escola.br", f"Turma {number // 40}", "01/03/2024"
            grades = chance.choices(range(0, 201, 40), k=5)
            writer.writerow([number, *student, f"O assunto da semana {number % 50}", text, *grades])


def measure(shell: Shell, *arguments: object) -> str:
    started, process = time.monotonic(), shell.start(*arguments)
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, messages
    return f"{time.monotonic() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


def main(counts: list[int]) -> None:
    for count in counts:
        with tempfile.TemporaryDirectory() as folder, entrelinhas.open(Path(folder, "home")) as workspace:
            shell, path = Shell(workspace), Path(folder, "essays.csv")
            write_essays(path, count)
            try:
                shell("status")
                print(f"{count:,} essays, {path.stat().st_size / 1e6:.0f} MB")
                for label in ("first load", "second load"):
                    print(f"  {label}: {measure(shell, 'ingest', 'essays', path)}")
                print(f"  status: {measure(shell, 'status')}")
                print(f"  backup: {measure(shell, 'db', 'backup', Path(folder, 'backup.zip'))}", flush=True)
            finally:
                shell("db", "stop")


if __name__ == "__main__":
    main([*map(int, sys.argv[1:])] or [10_000, 100_000])
