"""Writes the migration to `REVISION` from the declared tables, replacing any earlier draft of it."""

import re
import tempfile
from pathlib import Path

from alembic import command

from entrelinhas.schema.database import REVISION, open_connection
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.schema.migrate import MIGRATIONS, alembic_config, prepare_server
from entrelinhas.settings import Settings

drafts = f"versions/{REVISION}_*.py"
for draft in MIGRATIONS.glob(drafts):
    draft.unlink()

with tempfile.TemporaryDirectory() as home:
    server = EmbeddedServer(Settings(home=Path(home)))
    server.start()
    try:
        with open_connection(server.url()) as connection:
            prepare_server(connection)
            with alembic_config(connection) as config:
                command.upgrade(config, "head")
                command.revision(config, "Tables", autogenerate=True, rev_id=REVISION)
    finally:
        server.stop()

(written,) = MIGRATIONS.glob(drafts)
written.write_text(re.sub(r" *# ###.*\n", "", written.read_text(encoding="utf-8")), encoding="utf-8")
