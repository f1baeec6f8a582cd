"""The shipped spaCy pipeline's tokenizer and its one component. Import this before `spacy.load`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab
from thinc.types import Ints2d

from entrelinhas.analysis.language.neural.annotator import Annotator, Text
from entrelinhas.analysis.language.release import COMPONENT, SHIPPED
from entrelinhas.analysis.language.tokens import forms_and_spaces, token_spans

__all__ = ["COMPONENT", "SHIPPED", "TOKENIZER", "Component"]

TOKENIZER = "entrelinhas.Tokenizer.v1"


class Tokenizer(DummyTokenizer):
    """Like spaCy's own, except that any run of white space becomes one space."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        return Doc(self.vocab, *forms_and_spaces(text, list(token_spans(text))))


def _tokenizer_maker() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


registry.tokenizers.register(TOKENIZER, func=_tokenizer_maker)


class Component:
    """Sets tags, features, lemmas, heads and relations. The trees mark the sentences."""

    annotator: Annotator

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        remaining = iter(docs)
        while group := list(islice(remaining, batch_size)):
            filled = [doc for doc in group if len(doc)]
            texts = [Text([word.text for word in doc], doc.to_array("SPACY").tolist()) for doc in filled]
            labels = zip(*self.annotator.annotate(texts), strict=True) if texts else iter(())
            for doc in filled:
                _label(doc, islice(labels, len(doc)))
            yield from group

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        self.annotator.save(path)

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> "Component":
        self.annotator = Annotator.load(path)
        return self


def _label(doc: Doc, labels: Iterable[tuple[str, str, str, int | None, str | None, bool]]) -> None:
    strings, rows, first = doc.vocab.strings, [], 0
    for place, (lemma, pos, morph, head, dep, starts_sentence) in enumerate(labels):
        first = place if starts_sentence else first
        names = map(strings.add, (lemma, pos, "ROOT" if dep == "root" else dep or ""))
        distance = 0 if head is None else first + head - place
        link = distance if dep else 1 if starts_sentence else -1
        # spaCy takes these as unsigned numbers.
        rows.append((*names, doc.vocab.morphology.add(morph or "_"), link % 2**64))
    columns = ["LEMMA", "POS", "DEP", "MORPH", "HEAD" if dep else "SENT_START"]
    doc.from_array(list(columns), cast(Ints2d, np.array(rows, dtype=np.uint64)))


@Language.factory(
    COMPONENT,
    assigns=["token.pos", "token.morph", "token.lemma", "token.head", "token.dep", "token.is_sent_start"],
)
def _make_component(nlp: Language, name: str) -> Component:
    return Component()
