"""Runs the tagger beside spaCy's efficiency pipeline.

python -m benchmarks.books.spacy_peer ../shared/data FOLDER

The peer has a morphologizer, a lemmatizer and a parser. It is trained on the tagger's treebanks, into FOLDER,
unless it is there already.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import spacy
import torch
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from benchmarks.books.tagger import accuracy, words_per_second
from entrelinhas.analysis.language.tagger import Tagger
from entrelinhas.analysis.language.training import corpora

SENTENCES_IN_DOC = 5
SCORES = ("POS", "Sentences", "Heads (UAS)", "Heads and relations (LAS)")


def as_docs(sentences: list[list[corpora.Word]]) -> Iterator[Doc]:
    vocab = Vocab()
    for first in range(0, len(sentences), SENTENCES_IN_DOC):
        words: list[corpora.Word] = []
        for sentence in sentences[first : first + SENTENCES_IN_DOC]:
            words += [word._replace(head=len(words) + (word.head or 0)) for word in sentence]
        forms, lemmas, tags, morphs, _, heads, deps = map(list, zip(*words, strict=True))
        deps = ["ROOT" if dep == "root" else dep for dep in deps]
        doc = Doc(vocab, forms, lemmas=[lemma or "" for lemma in lemmas], pos=tags, heads=heads, deps=deps)
        for token, morph in zip(doc, morphs, strict=True):
            token.set_morph(morph)
        yield doc


def train_peer(data: Path, folder: Path, steps: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    splits = {
        "train": [sentence for treebank in corpora.read_treebanks(data).values() for sentence in treebank],
        "dev": list(corpora.read_conllu(data, corpora.HELD_OUT[0])),
    }
    for name, sentences in splits.items():
        DocBin(docs=as_docs(sentences)).to_disk(folder / f"{name}.spacy")
    components = ["morphologizer", "trainable_lemmatizer", "parser"]
    init_config(lang="pt", pipeline=components, optimize="efficiency").to_disk(folder / "config.cfg")
    paths = {f"paths.{name}": str(folder / f"{name}.spacy") for name in splits}
    settings = {"training.max_steps": steps, "training.eval_frequency": 500}
    train(folder / "config.cfg", folder, overrides=paths | settings)


def peer_words_per_second(folder: Path, books: list[str]) -> float:
    """spaCy alone, with its own tokenizer and with nothing read from its results but the count of words."""
    nlp = spacy.load(folder)
    started = time.process_time()
    lines = (line for book in books for line in book.splitlines())
    words = sum(len(doc) - doc.to_array("IS_PUNCT").sum() for doc in nlp.pipe(lines, batch_size=256))
    return float(words) / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=20_000, help="of the peer's training; spaCy's default")
    options = parser.parse_args()
    torch.set_num_threads(1)
    if not (best := options.folder / "model-best").exists():
        train_peer(options.data, options.folder, options.steps)
    books = [path.read_text(encoding="utf-8") for path in sorted(options.data.glob("books/five/*.txt"))]
    ours = Tagger.load()
    print(f"Entrelinhas, with empty caches: {words_per_second(ours, books):,.0f} words/s")
    print(f"spaCy: {peer_words_per_second(best, books):,.0f} words/s")
    for name, tagger in (("Entrelinhas", ours), ("spaCy", Tagger.load(str(best)))):
        scores = accuracy(tagger, options.data / "treebanks" / f"{corpora.HELD_OUT[0]}.conllu.xz")
        print(f"{name}:", ", ".join(f"{score} {scores[score]:.2f}" for score in SCORES))


if __name__ == "__main__":
    main()
