"""One embedded Postgres serves the whole run; each test gets a database of its own in it."""

import gc
import os
import signal

import pytest
from hypothesis import settings

import entrelinhas
from tests.support import STORY, Databases, Shell, save_tiny_model

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# A shell's background job inherits an ignored SIGINT, and the tests of Ctrl-C would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

for name in [name for name in os.environ if name.startswith("ENTRELINHAS_")]:
    del os.environ[name]
# Or a slow machine would share out work to processes that lack the tests' tiny models.
os.environ["ENTRELINHAS_WORKERS"] = "1"
# Tables would otherwise be cut to the width of whatever runs the tests.
os.environ.pop("COLUMNS", None)


def pytest_collection_finish():
    """The libraries are imported by now, and need not be searched for garbage again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    with Databases(tmp_path_factory.mktemp("server")) as databases:
        yield databases


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny-bert"), "bert")


@pytest.fixture
def open_workspace(databases, tiny_bert, tmp_path):
    """Opens empty workspaces, or copies of a given one, whose books' encoder is tiny and random."""
    opened = []

    def open_one(copy_of=None):
        url = databases.create(copy_of)
        opened.append(entrelinhas.open(tmp_path / "home", url, book_encoder=str(tiny_bert)))
        return opened[-1]

    yield open_one
    for workspace in opened:
        workspace.close()
        databases.drop(workspace.settings.database_url)


@pytest.fixture
def workspace(open_workspace):
    return open_workspace()


@pytest.fixture(scope="session")
def mined_url(databases, tiny_bert, tmp_path_factory):
    url = databases.create()
    with entrelinhas.open(tmp_path_factory.mktemp("mined"), url, book_encoder=str(tiny_bert)) as workspace:
        workspace.mine(STORY, "escravidao", title="A Carta do Engenho", author="Modelo", year=1870)
    return url


@pytest.fixture
def mined(open_workspace, mined_url):
    """A workspace with the shipped story mined for escravidao."""
    return open_workspace(copy_of=mined_url)


@pytest.fixture
def shell(workspace):
    """Runs the real command line on `workspace`."""
    return Shell(workspace)
