"""The shipped spaCy pipeline's tokenizer and its one component. Import this before `spacy.load`."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import cast

import numpy as np
import torch
from safetensors.torch import load_file, save
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab
from thinc.types import Ints2d

from entrelinhas.analysis.language.boundaries import settle_starts
from entrelinhas.analysis.language.decoding import Decoder
from entrelinhas.analysis.language.inventory import Inventory
from entrelinhas.analysis.language.network import Network
from entrelinhas.analysis.language.tokens import forms_and_spaces, token_spans

SHIPPED = Path(__file__).parent / "model" / "pipeline"
TOKENIZER = "entrelinhas.Tokenizer.v1"
COMPONENT = "entrelinhas_tagger"
_BATCH_WORDS = 4000


class Tokenizer(DummyTokenizer):
    """Like spaCy's own, except that any run of white space becomes one space."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        return Doc(self.vocab, *forms_and_spaces(text, list(token_spans(text))))


def _tokenizer_maker() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)


registry.tokenizers.register(TOKENIZER, func=_tokenizer_maker)


class Annotator:
    """Sets tags, features, lemmas and sentence starts in one pass of the network."""

    def __init__(self, vocab: Vocab) -> None:
        self._vocab = vocab

    def adopt(self, inventory: Inventory, network: Network) -> None:
        self._inventory, self._network = inventory, network.eval()
        self._decoder = Decoder(inventory, network.capitalised().tolist())
        self._encode = lru_cache(maxsize=100_000)(inventory.encode)
        self._morph_keys = [self._vocab.morphology.add(morph or "_") for morph in inventory.morphs]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        remaining = iter(docs)
        while group := list(islice(remaining, batch_size)):
            batch: list[Doc] = []
            for doc in sorted(filter(len, group), key=len):
                if batch and (len(batch) + 1) * len(doc) > _BATCH_WORDS:
                    self._annotate(batch)
                    batch = []
                batch.append(doc)
            if batch:
                self._annotate(batch)
            yield from group

    @torch.inference_mode()
    def _annotate(self, docs: list[Doc]) -> None:
        strings = self._vocab.strings
        forms = [strings[key] for doc in docs for key in doc.to_array("ORTH").tolist()]
        lengths = [len(doc) for doc in docs]
        rows = torch.from_numpy(np.array([self._encode(form) for form in forms]))
        inputs = torch.nn.utils.rnn.pad_sequence(list(rows.split(lengths)), batch_first=True)
        first_treebank = torch.zeros(len(docs), dtype=torch.long)
        scores = self._network(inputs[..., :-1], inputs[..., -1], first_treebank, torch.tensor(lengths))

        best = (scores.pos.numpy() + np.array(list(map(self._decoder.tag_bias, forms)))).argmax(axis=1)
        tags = [self._inventory.tags[column] for column in best.tolist()]
        biases = np.array(list(map(self._decoder.morph_bias, forms, tags)))
        morphs = (scores.morph.numpy() + biases).argmax(axis=1).tolist()
        names = (self._inventory.morphs[column] for column in morphs)
        lemmas = map(self._decoder.lemma, forms, tags, names, scores.edit.numpy())
        values = np.array(
            [
                (strings[tag], self._morph_keys[morph], strings.add(lemma))
                for tag, morph, lemma in zip(tags, morphs, lemmas, strict=True)
            ],
            dtype=np.uint64,
        )
        guesses = scores.start.argmax(dim=1).tolist()
        first = 0
        for doc in docs:
            here = slice(first, first := first + len(doc))
            starts = settle_starts(forms[here], doc.to_array("SPACY").tolist(), guesses[here])
            marks = np.where(starts, 1, -1).astype(np.uint64)
            columns = cast(Ints2d, np.column_stack([values[here], marks]))
            doc.from_array(["POS", "MORPH", "LEMMA", "SENT_START"], columns)

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        path.mkdir(exist_ok=True)
        self._inventory.save(path / "inventory.json.xz")
        weights = self._network.state_dict()
        halved = {
            name: values.half() if values.is_floating_point() else values for name, values in weights.items()
        }
        # Not save_file, which leaves the file readable by its owner alone.
        (path / "weights.safetensors").write_bytes(save(halved))

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> "Annotator":
        inventory = Inventory.load(path / "inventory.json.xz")
        network = inventory.new_network()
        network.load_state_dict(load_file(path / "weights.safetensors"))
        self.adopt(inventory, network)
        return self


@Language.factory(COMPONENT, assigns=["token.pos", "token.morph", "token.lemma", "token.is_sent_start"])
def _make_annotator(nlp: Language, name: str) -> Annotator:
    return Annotator(nlp.vocab)
