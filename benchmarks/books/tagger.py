"""Measures the tagger from raw text.

python benchmarks/books/tagger.py ../shared/data [--test] [--pipeline NAME]
"""

import argparse
import difflib
import lzma
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from spacy.tokens import Doc
from spacy.training.converters.conllu_to_docs import conllu_to_docs

from entrelinhas.analysis.language.pipeline import SHIPPED
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tagger import Tagger

Labels = dict[str, set[tuple[object, ...]]]


def gold_paragraphs(path: Path) -> Iterator[Doc]:
    """Read a treebank as spaCy does for its own pipelines: ten sentences a paragraph, subtokens merged."""
    text = lzma.decompress(path.read_bytes()).decode()
    yield from conllu_to_docs(text, n_sents=10, merge_subtokens=True, no_print=True)  # type: ignore[no-untyped-call]


def add_token(labels: Labels, place: tuple[int, int], form: str, pos: str, morph: str, lemma: str) -> None:
    features = dict(pair.split("=") for pair in morph.split("|") if pair)
    labels["Tokens"].add(place)
    labels["POS"].add((*place, pos))
    labels["Lemma, letter for letter"].add((*place, lemma))
    # The treebank adds the clitic to a verb's lemma, and has the spelling of the 1990s.
    words = lemma.split()[:1] if "-" in form else lemma.split()
    labels["Lemma, verb alone and in modern lower case"].add((*place, *map(modernise, words)))
    labels["Features"].update((*place, *pair) for pair in features.items() if pair[0] != "ExtPos")
    if features.get("VerbForm") == "Fin":
        tense = features.get("Tense", "Past" if features.get("Mood") == "Ind" else None)
        labels["Mood and tense of finite verbs"].add((*place, features.get("Mood"), tense))


def add_arc(labels: Labels, place: tuple[int, int], head: int, dep: str) -> None:
    """As spaCy scores its own parsers: without punctuation. A head is known by where it starts."""
    if dep != "punct":
        labels["Heads (UAS)"].add((*place, head))
        labels["Heads and relations (LAS)"].add((*place, head, dep.lower()))


def accuracy(tagger: Tagger, path: Path) -> dict[str, float]:
    """Return F scores. A token counts only where both its ends are right."""
    gold: Labels = defaultdict(set)
    found: Labels = defaultdict(set)
    book = ""
    for doc in gold_paragraphs(path):
        gold["Sentences"] |= {(len(book) + span.start_char, len(book) + span.end_char) for span in doc.sents}
        for token in doc:
            place = (len(book) + token.idx, len(token))
            add_token(gold, place, token.text, token.pos_, str(token.morph), token.lemma_)
            add_arc(gold, place, len(book) + token.head.idx, token.dep_)
        book += doc.text + "\n"
    for sentence in tagger.read(book):
        found["Sentences"].add((sentence.start, sentence.start + len(sentence.text)))
        for word in sentence.tokens:
            place = (sentence.start + word.start, len(word.form))
            add_token(found, place, word.form, word.pos, word.morph, word.lemma)
            head = word if word.head is None else sentence.tokens[word.head]
            add_arc(found, place, sentence.start + head.start, word.dep or "")
    return {name: 200 * len(gold[name] & found[name]) / (len(gold[name]) + len(found[name])) for name in gold}


def words_per_second(tagger: Tagger, books: list[str]) -> float:
    """Count words without punctuation, against processor time."""
    started = time.process_time()
    words = sum(
        token.form[0].isalnum() for book in books for line in tagger.read(book) for token in line.tokens
    )
    return words / (time.process_time() - started)


def spelling_matches(old_edition: str, modern_edition: str) -> Counter[str]:
    """Align two editions of one book, and count the words whose spelling differs before and after."""
    old, modern = (
        re.findall(r"[^\W_]+(?:[-'][^\W_]+)*", text.lower()) for text in (old_edition, modern_edition)
    )
    counts: Counter[str] = Counter()
    for change, first, last, other_first, other_last in difflib.SequenceMatcher(
        None, old, modern
    ).get_opcodes():
        if change == "replace" and last - first == other_last - other_first:
            for word, other in zip(old[first:last], modern[other_first:other_last], strict=True):
                if word != other and difflib.SequenceMatcher(None, word, other).ratio() >= 0.6:
                    counts["differ"] += 1
                    counts["match"] += modernise(word) == modernise(other)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pipeline", help="another spaCy pipeline's name or folder")
    parser.add_argument("--test", action="store_true", help="score Bosque's test set too; never tune on it")
    options = parser.parse_args()
    torch.set_num_threads(1)
    tagger = Tagger.load(options.pipeline)
    books = {
        path.stem: path.read_text(encoding="utf-8") for path in sorted(options.data.glob("books/five/*.txt"))
    }

    # First, while every cache is empty.
    print(f"Speed on the five novels: {words_per_second(tagger, list(books.values())):,.0f} words/s")
    size = sum(path.stat().st_size for path in SHIPPED.parent.rglob("*") if path.is_file())
    print(f"Shipped model: {size / 1e6:.1f} MB")
    for split in ("dev", "test") if options.test else ("dev",):
        for name, score in accuracy(
            tagger, options.data / f"treebanks/pt_bosque-ud-{split}.conllu.xz"
        ).items():
            print(f"Bosque {split}, {name}: {score:.2f}")
    first_edition = (options.data / "books/as-found/gutenberg-54829-8-bras-cubas.txt").read_text("latin-1")
    counts = spelling_matches(first_edition, books["memorias-postumas-de-bras-cubas"])
    print(f"Brás Cubas, 1881 against today: {counts['match']:,} of {counts['differ']:,} respelt words match")


if __name__ == "__main__":
    main()
