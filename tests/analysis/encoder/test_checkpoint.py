import http.server
import os
import shutil
import subprocess
import sys
import threading

import pytest

from entrelinhas.analysis.encoder.checkpoint import BERTIMBAU, MULTILINGUAL_BERT, Pin, find, find_pinned
from entrelinhas.errors import ModelError
from tests.support import ROOT, save_tiny_model

FIND = """
import time
time.sleep = lambda seconds: None  # The hub's client waits between its retries.
from entrelinhas.analysis.encoder.checkpoint import find_book_encoder
from entrelinhas.errors import ModelError
try:
    print(find_book_encoder().name)
except ModelError as error:
    print(error)
"""


def find_default(cache, **environment):
    """In a process of its own, since the hub client reads its settings when it is imported."""
    environment = os.environ | {"HF_HUB_CACHE": str(cache)} | environment
    return subprocess.run(
        [sys.executable, "-c", FIND], env=environment, cwd=ROOT, capture_output=True, text=True
    )


def cache_as(name, model, cache):
    repository = cache / f"models--{name.replace('/', '--')}"
    shutil.copytree(model, repository / "snapshots" / ("a" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("a" * 40)


@pytest.fixture
def refusing_hub(request):
    class Refuse(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(getattr(request, "param", 403))

    with http.server.HTTPServer(("127.0.0.1", 0), Refuse) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_refused_default_falls_back_in_one_line(tiny_bert, tmp_path, refusing_hub):
    assert f"refused {MULTILINGUAL_BERT}" in find_default(tmp_path, HF_ENDPOINT=refusing_hub).stdout
    cache_as(MULTILINGUAL_BERT, tiny_bert, tmp_path)
    result = find_default(tmp_path, HF_ENDPOINT=refusing_hub)
    assert result.stdout.strip() == MULTILINGUAL_BERT
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("refusing_hub", [500, 408], indirect=True)
def test_a_passing_fault_of_the_hub_does_not_choose_the_fallback(tiny_bert, tmp_path, refusing_hub):
    cache_as(MULTILINGUAL_BERT, tiny_bert, tmp_path)
    assert f"{BERTIMBAU} is not cached" in find_default(tmp_path, HF_ENDPOINT=refusing_hub).stdout


def test_a_pinned_model_is_its_own_revision_whatever_is_the_latest(tiny_bert, tmp_path, monkeypatch):
    cache_as("makers/model", save_tiny_model(tmp_path / "newer", "bert", 1), tmp_path)
    shutil.copytree(tiny_bert, tmp_path / "models--makers--model" / "snapshots" / ("b" * 40))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    pin = Pin("makers/model", "b" * 40, find(str(tiny_bert)).fingerprint)
    assert find_pinned(pin).pin == pin != find(pin.name).pin


def test_offline_a_cached_model_is_used_and_a_missing_one_explained(tiny_bert, tmp_path):
    assert "Connect to huggingface.co once" in find_default(tmp_path, HF_HUB_OFFLINE="1").stdout
    cache_as(BERTIMBAU, tiny_bert, tmp_path)
    assert find_default(tmp_path, HF_HUB_OFFLINE="1").stdout.strip() == BERTIMBAU


def test_the_fingerprint_follows_the_weights_and_not_the_folder(tiny_bert, tmp_path):
    copy, other = (
        shutil.copytree(tiny_bert, tmp_path / "copy"),
        save_tiny_model(tmp_path / "other", "bert", 1),
    )
    assert find(str(copy)).fingerprint == find(str(tiny_bert)).fingerprint != find(str(other)).fingerprint


def test_what_is_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="not a complete model"):
        find(str(tmp_path))
    with pytest.raises(ModelError, match="neither a folder nor"):
        find(str(tmp_path / "missing"))
