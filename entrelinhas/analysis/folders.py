"""Identifies a model by the files in its folders."""

import hashlib
from pathlib import Path


def hash_folders(*folders: Path, prefix: str = "") -> str:
    """The same wherever the folders are, and on any system."""
    digest = hashlib.sha256(prefix.encode())
    for folder in folders:
        files = filter(Path.is_file, folder.rglob("*"))
        for name in sorted(path.relative_to(folder).as_posix() for path in files):
            with (folder / name).open("rb") as file:
                digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
