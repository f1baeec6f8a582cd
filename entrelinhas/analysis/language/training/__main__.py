"""Rebuilds the shipped word lists and pipeline: python -m entrelinhas.analysis.language.training DATA"""

import argparse
import logging
from pathlib import Path
from random import Random

import spacy
import torch

from entrelinhas.analysis.language.neural.annotator import Annotator
from entrelinhas.analysis.language.pipeline import COMPONENT, SHIPPED, TOKENIZER, Component
from entrelinhas.analysis.language.tokens import token_spans
from entrelinhas.analysis.language.training import corpora
from entrelinhas.analysis.language.training.fitting import fit
from entrelinhas.analysis.language.training.genders import write_genders
from entrelinhas.analysis.language.training.labels import row_maker, take_inventory
from entrelinhas.analysis.language.training.nouns import write_masculines, write_verb_like_nouns
from entrelinhas.analysis.language.training.novel_starts import label_by_rules
from entrelinhas.analysis.language.training.novel_style import recast
from entrelinhas.analysis.language.training.parser_fitting import fit_parser
from entrelinhas.analysis.language.training.vectors import word_vectors
from entrelinhas.analysis.language.training.vocabulary import write_word_lists

_META = {
    "name": "entrelinhas",
    "version": "2.0.0",
    "description": "Sentences, tags, features, lemmas and syntax for Portuguese novels. See NOTICE.md.",
    "spacy_version": ">=3.8.0,<3.9.0",
    "license": "CC BY-SA 4.0",
}


def save_pipeline(annotator: Annotator, folder: Path) -> None:
    nlp = spacy.blank("pt", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}}, meta=dict(_META))
    component = nlp.add_pipe(COMPONENT)
    assert isinstance(component, Component)
    component.annotator = annotator
    nlp.to_disk(folder, exclude=["vocab"])


def train_tagger(data: Path, output: Path, epochs: int, bfloat16: bool) -> None:
    treebanks, books = corpora.read_treebanks(data), corpora.read_books(data)
    sentences = [sentence for treebank in treebanks.values() for sentence in treebank]
    # First, because every later step reads words through these lists.
    write_word_lists(books, sentences)
    write_genders(books, sentences)
    write_verb_like_nouns(books, sentences)
    write_masculines(books)

    forms = [word.form for sentence in sentences for word in sentence]
    for text in (*books, *corpora.read_essays(data)):
        forms += (text[start:end] for start, end in token_spans(text))
    words, vectors = word_vectors(forms)
    del forms

    random = Random(0)
    recast_words = [word for words in sentences for word in recast(words, random) if word not in words]
    inventory = take_inventory(treebanks, recast_words, words)
    torch.manual_seed(0)
    network = inventory.new_network()
    network.vectors.copy_(torch.from_numpy(vectors))
    paragraphs = [paragraph for book in books for paragraph in label_by_rules(book[:150_000])]
    fit(network, list(treebanks.values()), paragraphs, row_maker(inventory), epochs, bfloat16)
    save_pipeline(Annotator(inventory, network), output)


def train_parser(data: Path, output: Path, epochs: int, bfloat16: bool) -> None:
    """Train the parser over the tagger that is saved in the output folder."""
    torch.manual_seed(0)
    saved = Annotator.load(output / COMPONENT, torch.float32)
    parser = saved.inventory.new_parser()
    treebanks = list(corpora.read_treebanks(data).values())
    fit_parser(parser, saved.tagger, saved.inventory, treebanks, epochs, bfloat16)
    save_pipeline(Annotator(saved.inventory, saved.tagger, parser), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds treebanks/, books/ and essays/")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="where to write the pipeline")
    parser.add_argument("--epochs", type=int, default=40, help="of the tagger")
    parser.add_argument("--parser-epochs", type=int, default=32)
    parser.add_argument("--parser-only", action="store_true", help="keep the word lists and the tagger")
    parser.add_argument(
        "--float32", action="store_true", help="for a processor without bfloat16 instructions"
    )
    options = parser.parse_args()
    if not (options.data / "treebanks").is_dir():
        parser.error(f"{options.data} has no treebanks folder")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # Sums are added in an order that depends on the number of threads.
    torch.set_num_threads(1)
    if not options.parser_only:
        train_tagger(options.data, options.output, options.epochs, not options.float32)
    train_parser(options.data, options.output, options.parser_epochs, not options.float32)


if __name__ == "__main__":
    main()
