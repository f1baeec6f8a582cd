"""Finds a model's files, on disk or on the Hugging Face hub, and says which model they are."""

import hashlib
import json
import logging
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import huggingface_hub
from huggingface_hub.errors import HfHubHTTPError, HFValidationError

from entrelinhas.analysis.hashes import hash_file
from entrelinhas.errors import ModelError

log = logging.getLogger(__name__)

BERTIMBAU = "neuralmind/bert-base-portuguese-cased"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
XLM_ROBERTA = "FacebookAI/xlm-roberta-base"

WEIGHT_PATTERNS = ("model*.safetensors", "pytorch_model*.bin")
VOCABULARY_PATTERNS = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
COMPANION_PATTERNS = ("*config.json", "*.index.json", "special_tokens_map.json", "merges.txt")


class ModelRefusedError(ModelError):
    """The hub answered, and will not serve this model."""


class Pin(NamedTuple):
    """The exact files of a pretrained model on which something was trained."""

    name: str
    revision: str | None
    fingerprint: str


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    revision: str | None = None
    precision: str = "float"
    """Or int8, or int7: the integers that its weights are rounded to."""

    @cached_property
    def config(self) -> dict[str, Any]:
        return self.settings("config.json")

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights, the vocabulary or the precision, and not with the folder."""
        files = self.weights + _first_match(self.folder, VOCABULARY_PATTERNS)
        quantisation = "" if self.precision == "float" else self.precision
        return hashlib.sha256(("".join(map(_sha256, files)) + quantisation).encode()).hexdigest()

    @property
    def pin(self) -> Pin:
        return Pin(self.name, self.revision, self.fingerprint)

    @property
    def weights(self) -> list[Path]:
        return _first_match(self.folder, WEIGHT_PATTERNS)

    @property
    def is_complete(self) -> bool:
        return bool(self.config and self.weights and _first_match(self.folder, VOCABULARY_PATTERNS))

    def splits_like(self, other: "Checkpoint") -> bool:
        """Whether the two have one SentencePiece model, as XLM-R and what was distilled from it do."""
        ours, theirs = ([_sha256(path) for path in each.folder.glob("*.model")] for each in (self, other))
        return bool(ours) and ours == theirs

    def settings(self, file_name: str) -> dict[str, Any]:
        path = self.folder / file_name
        return dict(json.loads(path.read_bytes())) if path.exists() else {}


def find(name: str, revision: str | None = None) -> Checkpoint:
    """A folder or a hub name. The network is used only for a model that is not cached."""
    folder = Path(name).expanduser().resolve()
    if folder.is_dir():
        checkpoint = Checkpoint(str(folder), folder)
    else:
        checkpoint = _cached(name, revision) or _download(name, revision)
    if not checkpoint.is_complete:
        raise ModelError(
            f"{name} is not a complete model: it needs config.json, weights (model.safetensors or "
            "pytorch_model.bin) and a vocabulary (tokenizer.json or vocab.txt)."
        )
    return checkpoint


def find_pinned(pin: Pin) -> Checkpoint:
    """Those files and no others, whatever has been published under that name since."""
    # A revision names its files. Hashing them would take seconds on Windows, where the cache has no links.
    if pin.revision and (found := _cached(pin.name, pin.revision)):
        return found
    if (found := _cached(pin.name, None)) and found.fingerprint == pin.fingerprint:
        return found
    try:
        found = find(pin.name, pin.revision)
    except ModelRefusedError:
        # A mirror of the hub may keep only the latest revision, whose weights are often the same.
        found = find(pin.name)
    if found.fingerprint != pin.fingerprint:
        raise ModelError(
            f"The files of {pin.name} are not those that the model was trained on. Delete {found.folder}, "
            f"and run the command again where revision {pin.revision} can be downloaded."
        )
    return found


def find_book_encoder() -> Checkpoint:
    """BERTimbau, or multilingual BERT where the hub refuses it or is switched off with HF_HUB_OFFLINE.

    A workspace keeps its first encoder, so a passing fault of the network is no reason to take the second.
    """
    try:
        return find(BERTIMBAU)
    except ModelError as error:
        is_offline = huggingface_hub.is_offline_mode() and _cached(MULTILINGUAL_BERT, None)
        if not isinstance(error, ModelRefusedError) and not is_offline:
            raise
    log.warning("%s is not available; using %s.", BERTIMBAU, MULTILINGUAL_BERT)
    return find(MULTILINGUAL_BERT)


def _sha256(path: Path) -> str:
    # The hub's cache names each large file after its SHA-256, which saves reading a gigabyte.
    if path.is_symlink() and re.fullmatch(r"[0-9a-f]{64}", name := path.readlink().name):
        return name
    return _hash_once(path, path.stat().st_mtime_ns)


@cache
def _hash_once(path: Path, _modified: int) -> str:
    """On Windows the hub's cache has no such links, and a file may be asked for several times."""
    return hash_file(path)


def _first_match(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return next((paths for pattern in patterns if (paths := sorted(folder.glob(pattern)))), [])


def _cached(name: str, revision: str | None) -> Checkpoint | None:
    try:
        config = huggingface_hub.try_to_load_from_cache(name, "config.json", revision=revision)
    except HFValidationError:
        return None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    checkpoint = Checkpoint(name, folder, folder.name)
    return checkpoint if checkpoint.is_complete else None


def _download(name: str, revision: str | None) -> Checkpoint:
    remedy = "or name a folder that holds a model, as in `entrelinhas models use book-encoder FOLDER`"
    try:
        # Repositories often hold the same weights in both formats: fetch only the first that exists.
        files = huggingface_hub.list_repo_files(name, revision=revision)
        weights = [pattern for pattern in WEIGHT_PATTERNS if any(Path(f).match(pattern) for f in files)]
        wanted = [*weights[:1], *VOCABULARY_PATTERNS, *COMPANION_PATTERNS]
        listed = huggingface_hub.snapshot_download(
            name, revision=revision, allow_patterns=wanted, dry_run=True
        )
        size = sum(file.file_size or 0 for file in listed if file.will_download)
        log.info("Downloading %s (%d MB). This happens once.", name, size // 10**6)
        folder = Path(str(huggingface_hub.snapshot_download(name, revision=revision, allow_patterns=wanted)))
    except HFValidationError as error:
        raise ModelError(f"{name} is neither a folder nor the name of a model on the hub.") from error
    except Exception as error:  # The hub client lets its HTTP library's own errors through.
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise ModelRefusedError(
                f"The hub refused {name} (HTTP {error.response.status_code}). Check the name, {remedy}."
            ) from error
        cause = str(error).partition("\n")[0]
        raise ModelError(
            f"{name} is not cached and could not be downloaded ({cause}). "
            f"Connect to huggingface.co once and run the command again, {remedy}."
        ) from error
    return Checkpoint(name, folder, folder.name)
