import pytest

from entrelinhas.analysis.language.tagger import Tagger
from tests.support import DATA


@pytest.fixture(scope="session")
def tagger():
    return Tagger.load()


@pytest.fixture(scope="session")
def data_folder():
    if not DATA.is_dir():
        pytest.skip(f"needs the books and treebanks in {DATA}")
    return DATA


@pytest.fixture(scope="session")
def novel(data_folder):
    return lambda name: (data_folder / "books" / "five" / f"{name}.txt").read_text(encoding="utf-8")
