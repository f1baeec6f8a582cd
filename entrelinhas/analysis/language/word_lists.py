"""The word lists that training derives and the package ships. Each is read on first use."""

import lzma
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "model" / "words"


def _read(name: str) -> list[str]:
    return lzma.decompress((FOLDER / f"{name}.txt.xz").read_bytes()).decode().splitlines()


def write(name: str, lines: Iterable[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / f"{name}.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))


@cache
def verbs() -> list[str]:
    """Infinitives, the most frequent first."""
    return _read("verbs")


@cache
def modern_words() -> dict[str, int]:
    """Words in modern spelling, each with its rank by frequency."""
    return {word: rank for rank, word in enumerate(_read("modern"))}


@cache
def old_spellings() -> dict[str, str]:
    """The modern form of each old spelling seen in training."""
    return dict(line.split() for line in _read("old"))


@cache
def genders() -> dict[str, str]:
    """The gender (m, f or mf) of each noun that has no feminine form of its own: porto, mulher, jovem."""
    return dict(line.split() for line in _read("genders"))


@cache
def verb_like_nouns() -> dict[str, str]:
    """The gender of each noun that the treebanks lack and that looks like a finite verb: serão, ceia."""
    return dict(line.split() for line in _read("nouns"))


@cache
def masculines() -> dict[str, str]:
    """The masculine of each regular feminine that names a person: escrava, criada."""
    return dict(line.split() for line in _read("masculines"))
