import pytest

from tests.service_support import write_essays


@pytest.fixture
def loaded(workspace, tmp_path):
    workspace.ingest_essays(write_essays(tmp_path / "essays.csv", range(100)))
    return workspace
