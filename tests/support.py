"""What the tests share besides fixtures."""

import itertools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

import entrelinhas
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.settings import Settings

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "entrelinhas" / "examples"
STORY = EXAMPLES / "a-carta-do-engenho.txt"
DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.exists(), reason="the corpora in ../shared/data are absent")


class Databases:
    def __init__(self, home):
        self._server = EmbeddedServer(Settings(home=home))
        self._numbers = itertools.count()

    def __enter__(self):
        # A superuser's URL for a throwaway server, to test another version of Postgres.
        if not (url := os.environ.get("TEST_POSTGRES_URL")):
            self._server.start()
        self._url = url or self._server.url()
        self.admin = psycopg.connect(self._url, autocommit=True)
        self._migrated = self.create(copy_of="dbname=template0")
        with entrelinhas.open(database_url=self._migrated) as workspace:
            workspace.status()
        return self

    def __exit__(self, *_):
        self.admin.close()
        self._server.stop()

    def create(self, copy_of=None):
        name, template = f"test_{next(self._numbers)}", conninfo_to_dict(copy_of or self._migrated)["dbname"]
        self.admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return make_conninfo(self._url, dbname=name)

    def drop(self, url):
        self.admin.execute(f"DROP DATABASE {conninfo_to_dict(url)['dbname']} WITH (FORCE)")


class Shell:
    def __init__(self, workspace, module="entrelinhas"):
        self.environment = os.environ | workspace.settings.as_environment()
        self._module = module

    def start(self, *arguments):
        command = [sys.executable, "-m", self._module, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=self.environment, cwd=ROOT, encoding="utf-8", **pipes)

    def __call__(self, *arguments):
        process = self.start(*arguments)
        output = process.communicate(timeout=600)
        return subprocess.CompletedProcess(process.args, process.returncode, *output)

    def json(self, *arguments):
        result = self(*arguments, "--format", "json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


def rows(workspace, query, parameters=None):
    return list(workspace.sql(query, parameters).itertuples(index=False, name=None))


def value(workspace, query, parameters=None):
    return rows(workspace, query, parameters)[0][0]


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def save_tiny_model(folder, kind, seed=0, **config):
    """A random masked language model of any architecture, whose vocabulary has the story's common words."""
    import torch
    from tokenizers.implementations import BertWordPieceTokenizer
    from transformers import AutoConfig, AutoModelForMaskedLM

    text = STORY.read_text(encoding="utf-8")
    letters = sorted(set(text + text.upper() + "0123456789kwy") - set(" \n"))
    words = re.findall(r"\w\w+", text)
    common = sorted({word for word in words if words.count(word) > 1})
    tokens = [
        "[UNK]",
        "[PAD]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{each}" for each in letters),
        *common,
    ]
    folder.mkdir(exist_ok=True)
    vocabulary = {token: number for number, token in enumerate(tokens)}
    BertWordPieceTokenizer(vocabulary, lowercase=False).save(str(folder / "tokenizer.json"))
    shape = {
        "hidden_size": 32,
        "num_hidden_layers": 4,
        "num_attention_heads": 2,
        "max_position_embeddings": 66,
    }
    shape |= {"intermediate_size": 64, "vocab_size": len(tokens), "pad_token_id": 1, "initializer_range": 0.1}
    torch.manual_seed(seed)
    AutoModelForMaskedLM.from_config(AutoConfig.for_model(kind, **shape | config)).save_pretrained(folder)
    return folder
