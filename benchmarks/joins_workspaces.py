"""The workspaces in which joins are timed. Autovacuum is off in them, so they stay as the work left them."""

import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import entrelinhas
from benchmarks import synthetic
from benchmarks.books.novels import largest_family, unpack_library
from benchmarks.support import DATA, FIVE, run_command
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.settings import Settings


def mine_novel(home):
    with entrelinhas.open(home) as workspace:
        workspace.mine(FIVE / "as-vitimas-algozes.txt", "escravidao")
        study(workspace)


def mine_library(home):
    from tests.support import save_tiny_model

    # One random layer is far quicker than BERT, and BERT's width gives the vectors their real size.
    encoder = save_tiny_model(home / "encoder", "bert", hidden_size=768, num_hidden_layers=1)
    with (
        entrelinhas.open(home, book_encoder=str(encoder)) as workspace,
        tempfile.TemporaryDirectory() as folder,
    ):
        workspace.mine(unpack_library(Path(folder)), "escravidao", metadata=DATA / "books/library.csv")
        study(workspace)


def study(workspace):
    """What a scholar does next, which fills the remaining relations."""
    workspace.topic_exclude(senses="senhor:2")
    workspace.work()
    workspace.patterns(share=0.001)
    found = largest_family(workspace.settings.home)
    workspace.label(found["PATTERN"], "The largest")
    workspace.compare(found["SENTENCE"])
    workspace.analysis_save("saved")


def load_essays(home, count):
    synthetic.grade_examples(home)
    with tempfile.TemporaryDirectory() as folder:
        path = synthetic.write_essays(Path(folder, "essays.csv"), count, graded_one_in=10)
        run_command(home, "ingest", "essays", path, "--collection", synthetic.COLLECTION)
    synthetic.score(home, vacuum=False)


WORKSPACES = {
    "novel": mine_novel,
    "library": mine_library,
    "class": partial(load_essays, count=synthetic.CLASS_SIZE * synthetic.ESSAYS_EACH),
    "network": partial(load_essays, count=100_000),
}


@contextmanager
def kept_server(folder, name):
    """The running server of the workspace of that name, which is made if it is missing."""
    home = folder.resolve() / name
    server, is_new = EmbeddedServer(Settings(home=home)), not home.exists()
    try:
        server.start()
        if is_new:
            with synthetic.connect(home) as connection:
                connection.execute("ALTER SYSTEM SET autovacuum = off")
                connection.execute("SELECT pg_reload_conf()")
            WORKSPACES[name](home)
        yield server
    finally:
        server.stop()
