"""Keeps a small backup of this release, and a dump of its schema, for later releases to upgrade in tests.

It runs the real models on the shipped examples. The essays' variations, their students and the grades that
stand for a teacher's are all made up.
"""

import csv
import gzip
import itertools
import json
import re
import socket
import subprocess
import tempfile
from pathlib import Path

import entrelinhas
from entrelinhas.ingest.sources import run_source
from entrelinhas.schema.binaries import installed_binaries
from entrelinhas.schema.database import Database

KEPT = Path(__file__).parents[1] / "tests" / "releases"
EXAMPLES = Path(entrelinhas.__file__).with_name("examples")
# A hub name, where a folder would put this machine's path in the backup.
BOOK_ENCODER = "google-bert/bert-base-multilingual-cased"
FOLDER, HOST = "/escola", "escola"
TOPIC = "escravidao"
VARIATIONS = 36
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'entrelinhas'"
TEXT_COLUMNS = """SELECT table_name, column_name, data_type FROM information_schema.columns
    JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = 'entrelinhas' AND table_type = 'BASE TABLE' AND data_type IN ('text', 'jsonb')"""


def fill_essays(workspace, folder):
    examples, prompts = _copy("essays.jsonl", folder), _copy("prompts.jsonl", folder)
    workspace.grade(examples, prompts, collection="exemplos")
    rows = _variations()
    table = folder / "entrada" / "turmas.csv"
    _write_table(table, rows)
    source_id = workspace.source_add("essays", table.parent, prompts=prompts, collection="turmas").source_id[
        0
    ]
    with Database(workspace.settings).connect() as connection:
        run_source(connection, int(source_id))
    workspace.work()
    # A second version of one essay.
    rows[0]["redação"] += " Só assim a fome deixará de conviver com o desperdício."
    _write_table(table, rows)
    workspace.grade(table, prompts, collection="turmas")
    workspace.remove("essay", _essay_id(workspace, str(VARIATIONS)))
    workspace.mark(_essay_id(workspace, "bem-escrita"), [160, 200, 160, 200, 200], "Ana")
    workspace.mark(_essay_id(workspace, "outro-tema"), 0, "Ana", off_topic=True)
    workspace.calibrate("turmas")


def fill_books(workspace, folder):
    story = _copy("a-carta-do-engenho.txt", folder)
    workspace.mine(
        story, TOPIC, title="A Carta do Engenho", author="Modelo", year=1870, movement="Romantismo"
    )
    first = workspace.sql("SELECT occurrence_id, sentence_id FROM occurrences ORDER BY 1 DESC").iloc[0]
    workspace.topic_exclude(TOPIC, occurrences=int(first.occurrence_id))
    workspace.embed_passages()
    workspace.work()
    families = workspace.patterns(TOPIC).pattern_id
    workspace.label(int(families.iloc[0]), name="Obediência")
    workspace.label(int(families.iloc[-1]), hidden=True)
    workspace.analysis_save("capítulo 1", TOPIC)
    workspace.compare(int(first.sentence_id))
    workspace.topic_suggest(TOPIC)
    workspace.work()


def forget_this_machine(workspace, folder):
    workspace.sql("UPDATE source SET host = %s, time_zone = 'America/Sao_Paulo'", [HOST], write=True)
    for table, column, kind in workspace.sql(TEXT_COLUMNS).itertuples(index=False):
        workspace.sql(
            f'UPDATE "{table}" SET "{column}" = replace("{column}"::text, %(real)s, %(shown)s)::{kind} '
            f'WHERE strpos("{column}"::text, %(real)s) > 0',
            {"real": str(folder), "shown": FOLDER},
            write=True,
        )


def check_rows(workspace, folder):
    private = [str(folder), str(EXAMPLES.parent), str(Path.home()), socket.gethostname()]
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, private))})(?!\w)")
    for table in workspace.sql(TABLES).tablename:
        if found := pattern.search(
            " ".join(workspace.sql(f'SELECT t::text AS whole FROM "{table}" t').whole)
        ):
            raise SystemExit(f"The table {table} has {found[0]} in it.")


def dump_schema(workspace):
    """The tables with no rows but the record of the revision, and the views, functions and triggers."""
    command = [installed_binaries() / "pg_dump", "--schema=entrelinhas", "--no-owner", "--inserts"]
    tables = set(workspace.sql(TABLES).tablename) - {"alembic_version", "schema_history"}
    command += [f"--exclude-table-data=entrelinhas.{table}" for table in sorted(tables)]
    dump = subprocess.check_output([*command, workspace.db_url()], encoding="utf-8")
    # psql's own commands, settings that older servers lack, and the schema, which an administrator may make.
    return re.sub(r"(?m)^(\\.*|SET \w+_timeout = .*|CREATE SCHEMA .*)\n", "", dump)


def _copy(name, folder):
    (folder / name).write_bytes((EXAMPLES / name).read_bytes())
    return folder / name


def _variations():
    """Each takes its four paragraphs from the good essay or the informal one, and may lack one."""
    lines = (EXAMPLES / "essays.jsonl").read_text(encoding="utf-8").splitlines()
    informal, good = (json.loads(lines[number])["essay"].split("\n") for number in (1, 0))
    choices = itertools.product((None, 1, 2), itertools.product((0, 1), repeat=4))
    essays = {}
    for missing, is_good in choices:
        kept = [(good if is_good[at] else informal)[at] for at in range(4) if at != missing]
        essays["\n".join(kept)] = is_good
    essays |= {"\n".join(reversed(text.split("\n"))): is_good for text, is_good in essays.items()}
    return [
        {"id": number, "id_prompt": 1, "aluno": f"Estudante {number}", "turma": f"3{'AB'[number % 2]}"}
        | {"redação": text, "corretor": "Bia"}
        | {f"C{at}": 80 + 40 * bonus for at, bonus in enumerate((sum(is_good) // 2, *is_good), 1)}
        for number, (text, is_good) in zip(range(1, VARIATIONS + 1), essays.items(), strict=False)
    ]


def _write_table(path, rows):
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def _essay_id(workspace, key):
    return int(workspace.sql("SELECT essay_id FROM essay_scores WHERE source_key = %s", [key]).essay_id[0])


def main():
    # Floating point, so that any machine can go on with the workspace.
    settings = {"database_url": "", "book_encoder": BOOK_ENCODER, "precision": "float", "workers": 1}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        with entrelinhas.open(folder / "home", **settings) as workspace:
            try:
                revision = workspace.sql("TABLE alembic_version").version_num[0]
                if (backup := KEPT / revision / "backup.zip").exists():
                    raise SystemExit(f"{backup} exists, and stays as its release wrote it.")
                schema = dump_schema(workspace)
                fill_books(workspace, folder)
                fill_essays(workspace, folder)
                forget_this_machine(workspace, folder)
                check_rows(workspace, folder)
                backup.parent.mkdir(parents=True, exist_ok=True)
                workspace.db_backup(backup)
            finally:
                workspace.db_stop()
    backup.with_name("schema.sql.gz").write_bytes(gzip.compress(schema.encode(), mtime=0))


if __name__ == "__main__":
    main()
