"""Kills servers and Postgres at random while they work, and compares the tables with an undisturbed run's.

    python -m benchmarks.faults [KILLS [SEED]]

Every stage is the real one, over tiny random encoders. It needs a system that has fork.
"""

import logging
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import psycopg

import entrelinhas
from entrelinhas.ingest import changes
from entrelinhas.workers.runtime import child, helper
from tests.essays.school import SUBJECTS, compose, save_tiny_grader, use_tiny_grader
from tests.service_support import essay_text, wait_until, write_table
from tests.support import STORY, rows, save_tiny_model, value, write

SERVERS = 3
TOLERANCE = 1e-3
PRELOADED = [
    "entrelinhas.workers.stages.tag",
    "entrelinhas.workers.stages.grade",
    "entrelinhas.analysis.encoder.encoder",
]
PLACE = "JOIN occurrence USING (occurrence_id) JOIN book b USING (book_id)"
TABLES = {
    "essays": "SELECT source_file, source_key, text, student, previous_id FROM essays ORDER BY 1, 2",
    "versions": "SELECT count(*) FROM essay",
    "students": "SELECT name, email FROM students ORDER BY 2",
    "human grades": "SELECT source_key, total FROM human_grades JOIN essays USING (essay_id) ORDER BY 1",
    "scores": "SELECT source_key, c1, c2, c3, c4, c5, annulled, relevance FROM essay_scores ORDER BY 1",
    "books": "SELECT sha256, title, word_count FROM books ORDER BY 1",
    "words": """SELECT sha256, s.position, w.position, form, lemma, pos
        FROM words w JOIN sentences s USING (sentence_id) JOIN books USING (book_id) ORDER BY 1, 2, 3""",
    "vectors": f"""SELECT sha256, start_offset, size, item.text, embedding::real[]
        FROM item {PLACE} ORDER BY 1, 2, 3""",
    "pairs": "SELECT size, item_count, stored_pairs FROM graph ORDER BY 1",
    "pattern members": f"""SELECT sha256, start_offset, unit, size, template, support
        FROM patterns JOIN pattern_members USING (pattern_id) {PLACE} ORDER BY 1, 2, 3, 4, 5""",
    "failures": "SELECT * FROM failure WHERE attempts > 0",
}
ARE_BUSY = """
    SELECT EXISTS (SELECT FROM backlog),
        EXISTS (SELECT FROM pg_stat_activity WHERE xact_start IS NOT NULL AND pid IN (
            SELECT pid FROM pg_locks WHERE classid = hashtext('entrelinhas.source')::oid
        ))
"""


def drop_files(folder: Path, number: int) -> None:
    """Some essays to grade; many that wait for a prompt, so that ingest lasts; and now and then a book."""
    table = [["id", "email", "tema", "texto", "nota"]]
    for row in range(400):
        key, subject = f"{number}-{row}", SUBJECTS[row % 4]
        prompt, text = (
            (f"Sobre {subject}", compose(subject, key)[0].text) if row < 12 else ("", essay_text(key))
        )
        table.append([key, f"aluno{(number * 7 + row) % 900}@escola.br", prompt, text, 40 * (row % 25)])
    write_table(folder / "draft", table).rename(folder / "essays" / f"{number}.csv")
    if number % 10 == 0:
        lines, chance = STORY.read_text(encoding="utf-8").splitlines(), random.Random(number)
        text = "\n".join(
            " ".join(chance.sample(line.split(), len(line.split()))) + "." for line in lines if line
        )
        write(folder / "draft", text).rename(folder / "books" / f"{number}.txt")


def serve(home: Path, grader: Path, encoder: Path) -> None:
    logging.disable()
    changes.SETTLE_SECONDS = 0
    use_tiny_grader(grader)
    child.COMMAND = [sys.executable, "-m", "benchmarks.faults", "helper", str(grader)]
    entrelinhas.open(home, book_encoder=str(encoder)).serve()


def kill_postgres(home: Path, chance: random.Random) -> str:
    """The postmaster, one of its processes, or all of them, as in a power cut."""
    postmaster = psutil.Process(int((home / "postgres" / "postmaster.pid").read_text().split()[0]))
    children = postmaster.children()
    choices = {
        "postmaster": [postmaster],
        "backend": [chance.choice(children)],
        "all": [postmaster, *children],
    }
    kind = chance.choice(list(choices))
    for process in choices[kind]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return f"Postgres ({kind})"


def disturb(workspace, folder: Path, models: tuple[Path, Path], kills: int, seed: int) -> Counter:
    """Returns the kills, by victim and by what was under way."""
    chance, done, drops, home = random.Random(seed), Counter(), 0, workspace.settings.home
    forks = multiprocessing.get_context("forkserver")
    # A killed server is replaced at once, by a fork that has the libraries loaded.
    forks.set_forkserver_preload(PRELOADED)

    def start():
        (process := forks.Process(target=serve, args=(home, *models))).start()
        return process

    def ask(query):
        with suppress(entrelinhas.EntrelinhasError, psycopg.OperationalError):
            return rows(workspace, query)[0]

    servers = [start() for _ in range(SERVERS)]
    try:
        while done.total() < kills:
            drop_files(folder, drops)
            drops += 1
            # Every other kill waits for a file's transaction to be open.
            deadline, aim = time.monotonic() + chance.uniform(0.5, 3), done.total() % 2
            while not ((busy := ask(ARE_BUSY) or (False, False))[1] and aim) and time.monotonic() < deadline:
                time.sleep(0.01)
            if not any(busy):
                continue
            assert all(server.is_alive() for server in servers), "a server died by itself"
            if done.total() % 3 == 1:
                victim = kill_postgres(home, chance)
            else:
                servers[number := chance.randrange(SERVERS)].kill()
                servers[number], victim = start(), "server"
            done[victim, "ingest" if busy[1] else "work"] += 1
        files = drops + len(list((folder / "books").iterdir()))
        settled = "SELECT count(*), EXISTS (SELECT FROM backlog) FROM source_file"
        wait_until(lambda: ask(settled) == (files, False))
        assert all(server.is_alive() for server in servers), "a server died by itself"
    finally:
        for server in servers:
            server.kill()
            server.join()
    return done


def is_same(one, other) -> bool:
    if isinstance(one, float | list):
        return bool(np.allclose(one, other, atol=TOLERANCE, rtol=TOLERANCE, equal_nan=True))
    return (
        all(map(is_same, one, other)) and len(one) == len(other) if isinstance(one, tuple) else one == other
    )


def run(folder: Path, kills: int, seed: int) -> tuple[Counter, dict[str, tuple[int, bool]]]:
    """Returns the kills and, for each table, its rows and whether the two runs agree."""
    models = folder / "grader", folder / "encoder"
    calm, shaken = (
        entrelinhas.open(folder / name, book_encoder=str(models[1])) for name in ("calm", "shaken")
    )
    try:
        for kind in ("essays", "books"):
            (folder / kind).mkdir()
            shaken.source_add(kind, folder / kind, every="1s")
        shaken.topic_add("escravidao")
        done = disturb(shaken, folder, models, kills, seed)
        calm.topic_add("escravidao")
        calm.ingest_essays(folder / "essays")
        calm.ingest_books(folder / "books")
        calm.work()
        assert value(calm, "SELECT count(*) FROM essay_scores")
        found = {
            name: [tuple(rows(each, query)) for each in (calm, shaken)] for name, query in TABLES.items()
        }
        return done, {name: (len(both[0]), is_same(*both)) for name, both in found.items()}
    finally:
        calm.db_stop()
        shaken.db_stop()


def make_models(folder: Path) -> Path:
    return save_tiny_grader(folder / "grader", save_tiny_model(folder / "encoder", "bert"))


def main(kills: int = 100, seed: int = 0) -> None:
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        use_tiny_grader(make_models(Path(folder)))
        done, tables = run(Path(folder), kills, seed)
    for (victim, phase), count in sorted(done.items()):
        print(f"{count:3} kills of {victim} during {phase}")
    for name, (count, agrees) in tables.items():
        print(f"{name}: {count} rows, {'equal' if agrees else 'DIFFERENT'}")
    sys.exit(not all(agrees for _, agrees in tables.values()))


if __name__ == "__main__":
    if sys.argv[1:2] == ["helper"]:
        logging.disable()
        use_tiny_grader(Path(sys.argv[2]))
        helper.main()
    else:
        main(*map(int, sys.argv[1:]))
