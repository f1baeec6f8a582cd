import pytest

import entrelinhas
from tests.support import write
from tests.workbench.reading.support import NOVEL


@pytest.fixture(scope="session")
def shelf_url(databases, mined_url, tiny_bert, tmp_path_factory):
    url, folder = databases.create(mined_url), tmp_path_factory.mktemp("shelf")
    with entrelinhas.open(folder, url, book_encoder=str(tiny_bert)) as workspace:
        workspace.books_edit(1, movement="Realismo")
        described = {"author": "Ana Modelo Filha", "year": 1875, "movement": "Romantismo"}
        workspace.mine(write(folder / "fazenda.txt", NOVEL), title="A <b>Fazenda</b>", **described)
        workspace.work()
    return url


@pytest.fixture
def shelf(open_workspace, shelf_url):
    """The shipped story and a short novel with speech, both mined."""
    return open_workspace(copy_of=shelf_url)
