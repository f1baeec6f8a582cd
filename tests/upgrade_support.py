"""Databases as earlier releases left them. `scripts/keep_release.py` makes the files in releases/."""

import gzip
import json
import zipfile

import psycopg
import pytest

from entrelinhas.schema.backup import MANIFEST
from entrelinhas.schema.restore import SQL
from tests.support import ROOT

RELEASES = ROOT / "tests" / "releases"
REVISIONS = sorted(path.name for path in RELEASES.iterdir())


def backup_of(revision):
    return RELEASES / revision / "backup.zip"


def install_release(url, revision):
    """Gives an empty schema that release's tables, views, functions and triggers, and its backup's rows."""
    with psycopg.connect(url) as connection, zipfile.ZipFile(backup_of(revision)) as archive:
        connection.execute(gzip.decompress((RELEASES / revision / "schema.sql.gz").read_bytes()).decode())
        connection.execute("SET search_path = entrelinhas, public")
        tables = json.loads(archive.read(MANIFEST))["tables"]
        for table, columns in tables.items():
            names = ", ".join(f'"{column}"' for column in columns)
            with connection.cursor().copy(f'COPY "{table}" ({names}) FROM STDIN (FORMAT BINARY)') as copy:
                copy.write(archive.read(table))
        for (statement,) in connection.execute(SQL["resume_ids"], {"tables": list(tables)}).fetchall():
            connection.execute(statement)


@pytest.fixture
def upgraded(workspace):
    """A workspace restored from the backup of schema 0001, which the real models of that release filled.

    The collection `exemplos` has the four shipped essays. `turmas` has 35 variations with students and
    grades, and is calibrated. The shipped story is mined for escravidao with multilingual BERT, and has a
    ruling, a named and a hidden family, and a saved analysis.
    """
    workspace.db_restore(backup_of("0001"))
    return workspace
