import os
import shutil
from contextlib import ExitStack

import pytest

import entrelinhas
from tests.essays.conftest import graded, school, tiny_grader
from tests.essays.school import use_tiny_grader
from tests.support import write
from tests.workbench.support import SECOND_BOOK, Site, write_classes
from tests.workbench.term import write_term

__all__ = ["graded", "school", "tiny_grader"]

# Compiling UMAP takes far longer than interpreting it over a few points.
os.environ["NUMBA_DISABLE_JIT"] = "1"

FLAGS = ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"]


@pytest.fixture(scope="session")
def full_url(databases, mined_url, tiny_bert, tiny_grader, tmp_path_factory):
    url, folder = databases.create(mined_url), tmp_path_factory.mktemp("full")
    with (
        pytest.MonkeyPatch.context() as patch,
        entrelinhas.open(folder, url, book_encoder=str(tiny_bert)) as workspace,
    ):
        use_tiny_grader(tiny_grader, patch.setattr)
        workspace.grade(write_classes(folder / "Turmas de Berenice Pradera.csv"))
        workspace.books_edit(1, movement="Romantismo")
        described = {
            "title": "<b>O Porto</b>",
            "author": "Outro Modelo",
            "year": 1891,
            "movement": "Realismo",
        }
        workspace.mine(write(folder / "porto.txt", SECOND_BOOK), **described)
    return url


@pytest.fixture
def full(open_workspace, full_url, tiny_grader, monkeypatch):
    """Two mined books, and the graded essays of two classes."""
    use_tiny_grader(tiny_grader, monkeypatch.setattr)
    return open_workspace(copy_of=full_url)


@pytest.fixture(scope="session")
def term_url(databases, tiny_grader, tmp_path_factory):
    url, folder = databases.create(), tmp_path_factory.mktemp("term")
    with pytest.MonkeyPatch.context() as patch, entrelinhas.open(folder, url) as workspace:
        use_tiny_grader(tiny_grader, patch.setattr)
        workspace.grade(write_term(folder / "term.csv"))
    return url


@pytest.fixture
def term(open_workspace, term_url, tiny_grader, monkeypatch):
    """Three assignments in two schools, with some essays not handed in."""
    use_tiny_grader(tiny_grader, monkeypatch.setattr)
    return open_workspace(copy_of=term_url)


@pytest.fixture
def serve():
    """Serves a workspace on a free port of loopback."""
    with ExitStack() as running:
        yield lambda workspace, **options: running.enter_context(Site(workspace, **options))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser):
    """A tab that fails the test on a script error, a blocked script, or a request to another host."""
    from playwright.sync_api import expect

    # The limits only keep a broken test from hanging.
    expect.set_options(timeout=120_000)
    context, faults = browser.new_context(), []
    context.set_default_timeout(120_000)
    tab = context.new_page()
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    local = ("http://127.0.0.1:", "file:", "data:", "blob:")
    tab.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield tab
    context.close()
    assert faults == []
