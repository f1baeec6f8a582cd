"""Reads the treebanks, books and essays of the data folder."""

import json
import lzma
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HELD_OUT = ("pt_bosque-ud-dev", "pt_bosque-ud-test")
# The first is the convention that the pipeline follows.
TREEBANKS = {
    "bosque": ("pt_bosque-ud-train",),
    "porttinari": ("pt_porttinari-ud-train", "pt_porttinari-ud-dev"),
    "gsd": ("pt_gsd-ud-train",),
}
_UNUSED_FEATURES = ("ExtPos", "Typo", "Foreign", "_")


class Word(NamedTuple):
    """A token as printed. A label that is not known is None."""

    form: str
    lemma: str | None = None
    pos: str | None = None
    morph: str | None = None
    starts_sentence: bool | None = None
    head: int | None = None  # its place in the sentence; the root is its own head
    dep: str | None = None


def _merge(form: str, rows: list[list[str]]) -> Word:
    """Join the parts of a contraction, or reduce a verb with clitics to the verb."""
    if rows[0][3] in ("VERB", "AUX") or "-" in form:
        rows = rows[:1]
    numbers = {row[0] for row in rows}
    head = next((row for row in rows if row[6] not in numbers), rows[0])
    features = dict(pair.partition("=")[::2] for row in rows for pair in row[5].split("|"))
    if features.get("Mood") == "Ind":
        # Bosque gives "falaram" no tense, since it may be a pluperfect. It hardly ever is.
        features.setdefault("Tense", "Past")
    morph = "|".join(f"{name}={features[name]}" for name in sorted(features) if name not in _UNUSED_FEATURES)
    return Word(form, " ".join(row[2] for row in rows), head[3], morph, False)


def _attach(words: list[Word], parts: list[list[list[str]]]) -> list[Word]:
    """Give each token the head and relation of whichever of its parts is nearest to the root."""
    places = {row[0]: place for place, rows in enumerate(parts) for row in rows}
    heads = {row[0]: row[6] for rows in parts for row in rows}

    def depth(number: str) -> int:
        return 1 + depth(heads[number]) if number in heads else 0

    tops = (min(rows, key=lambda row: depth(row[0])) for rows in parts)
    return [
        word._replace(head=places.get(top[6], place), dep=top[7])
        for place, (word, top) in enumerate(zip(words, tops, strict=True))
    ]


def read_conllu(data: Path, name: str) -> Iterator[list[Word]]:
    text = lzma.decompress((data / "treebanks" / f"{name}.conllu.xz").read_bytes()).decode()
    for block in text.strip().split("\n\n"):
        rows = (line.split("\t") for line in block.split("\n") if re.match(r"[\d-]+\t", line))
        words, parts = [], []
        for row in rows:
            first, _, last = row[0].partition("-")
            parts.append([next(rows) for _ in range(int(first), int(last) + 1)] if last else [row])
            words.append(_merge(row[1], parts[-1]))
        yield _attach([words[0]._replace(starts_sentence=True), *words[1:]], parts)


def _letters(sentence: list[Word]) -> str:
    return re.sub(r"\W", "", "".join(word.form for word in sentence).lower())


def read_treebanks(data: Path) -> dict[str, list[list[Word]]]:
    """Return each treebank's sentences, less any that is also in Bosque's dev or test set."""
    held_out = {_letters(sentence) for name in HELD_OUT for sentence in read_conllu(data, name)}
    treebanks = {
        treebank: [
            words for name in names for words in read_conllu(data, name) if _letters(words) not in held_out
        ]
        for treebank, names in TREEBANKS.items()
    }
    # GSD's lemmas and features are automatic.
    treebanks["gsd"] = [
        [word._replace(lemma=None, morph=None) for word in words] for words in treebanks["gsd"]
    ]
    return treebanks


def read_books(data: Path) -> list[str]:
    """Return the library, and Úrsula for its spelling. The other four novels stay out, to be tested on."""
    with tarfile.open(data / "books" / "library.tar.xz") as archive:
        files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    library = [files[name].decode() for name in sorted(files) if name.endswith(".txt")]
    return [*library, (data / "books" / "five" / "ursula.txt").read_text(encoding="utf-8")]


def read_essays(data: Path) -> list[str]:
    paths = sorted((data / "essays").glob("*/essays.jsonl.xz"))
    return [
        json.loads(line)["essay"]
        for path in paths
        for line in lzma.decompress(path.read_bytes()).splitlines()
    ]
