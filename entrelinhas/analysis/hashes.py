"""Identifies a model by its files and by the code that applies it."""

import hashlib
import re
from pathlib import Path

REMARK = re.compile(r'\s*("""[^"]*"""|#.*)?')


def hash_together(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_rules(package: Path) -> str:
    """Covers the package's source but for its training code. Lines that only comment do not count."""
    names = sorted(path.relative_to(package).parts for path in package.rglob("*.py"))
    sources = (
        package.joinpath(*name).read_text(encoding="utf-8") for name in names if "training" not in name
    )
    lines = (line for source in sources for line in source.splitlines())
    return hash_together(*(line for line in lines if not REMARK.fullmatch(line)))


def hash_folders(*folders: Path) -> str:
    """The same wherever the folders are, and on any system."""
    digest = hashlib.sha256()
    for folder in folders:
        files = filter(Path.is_file, folder.rglob("*"))
        for name in sorted(path.relative_to(folder).as_posix() for path in files):
            digest.update((name + hash_file(folder / name)).encode())
    return digest.hexdigest()
