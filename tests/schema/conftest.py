import itertools
from types import SimpleNamespace

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import entrelinhas
from tests.upgrade_support import REVISIONS, install_release

OWNER = "escola"
NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def templates(databases):
    """Databases whose schema belongs to a role with no rights: one empty, and one as each release left it."""
    databases.admin.execute(f"CREATE ROLE {OWNER} LOGIN")
    urls = {"empty": databases.create(copy_of="dbname=template0")}
    with psycopg.connect(urls["empty"]) as admin:
        admin.execute(f"CREATE EXTENSION vector; CREATE SCHEMA entrelinhas AUTHORIZATION {OWNER}")
    for revision in REVISIONS:
        urls[revision] = databases.create(copy_of=urls["empty"])
        install_release(make_conninfo(urls[revision], user=OWNER), revision)
    return urls


@pytest.fixture
def school(databases, templates, tmp_path):
    """Copies a template. Gives the owner's workspace, which has yet to connect, and three connections."""
    opened = []

    def open_one(template):
        url, analyst = databases.create(copy_of=templates[template]), f"analyst_{next(NUMBERS)}"
        path = {"options": "-csearch_path=entrelinhas,public"}
        admin = psycopg.connect(url, autocommit=True, **path)
        admin.execute(f"CREATE ROLE {analyst} LOGIN; CREATE SCHEMA own AUTHORIZATION {analyst}")
        admin.execute(f"GRANT USAGE ON SCHEMA entrelinhas TO {analyst}")
        opened.append(
            SimpleNamespace(
                url=url,
                workspace=entrelinhas.open(tmp_path, make_conninfo(url, user=OWNER)),
                admin=admin,
                owner=psycopg.connect(url, user=OWNER, autocommit=True, **path),
                analyst=psycopg.connect(url, user=analyst, autocommit=True, **path),
            )
        )
        return opened[-1]

    yield open_one
    for each in opened:
        for closable in (each.workspace, each.admin, each.owner, each.analyst):
            closable.close()
        databases.drop(each.url)
