"""Splits text into a model's subwords, and relates them to words by character offsets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.implementations.bert_wordpiece import BertWordPieceTokenizer

from entrelinhas.analysis.encoder.checkpoint import Checkpoint

Indices = NDArray[np.int64]


class Subwords(NamedTuple):
    ids: Indices
    offsets: Indices
    """One row of (start, end) characters per subword."""

    def covering(self, spans: Indices) -> tuple[Indices, Indices]:
        """For each (start, end) span, the range of subwords that overlap it, or else the next subword."""
        first = np.searchsorted(self.offsets[:, 1], spans[:, 0], side="right").clip(max=len(self.ids) - 1)
        stop = np.searchsorted(self.offsets[:, 0], spans[:, 1], side="left")
        return first, np.maximum(stop, first + 1)


class SubwordTokenizer:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._tokenizer = _load(checkpoint)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self.mask_id: int | None = self._first_known("[MASK]", "<mask>")
        framed = self._tokenizer.encode("a")
        inner = np.flatnonzero(np.equal(framed.special_tokens_mask, 0))
        self.prefix = np.array(framed.ids[: inner[0]], dtype=np.int64)
        self.suffix = np.array(framed.ids[inner[-1] + 1 :], dtype=np.int64)
        # "<mask>" in a user's text is text, not an instruction to the model.
        self._tokenizer.encode_special_tokens = True

    def split(self, texts: Sequence[str]) -> list[Subwords]:
        """Subwords of each whole text, without the special tokens."""
        return [
            Subwords(
                np.array(each.ids, dtype=np.int64), np.array(each.offsets, dtype=np.int64).reshape(-1, 2)
            )
            for each in self._tokenizer.encode_batch(list(texts), add_special_tokens=False)
        ]

    def _first_known(self, *tokens: str) -> int | None:
        return next((id_ for id_ in map(self._tokenizer.token_to_id, tokens) if id_ is not None), None)


def _load(checkpoint: Checkpoint) -> Tokenizer:
    if (path := checkpoint.folder / "tokenizer.json").exists():
        return Tokenizer.from_file(str(path))
    if checkpoint.config.get("model_type") == "bert":
        settings = checkpoint.settings("tokenizer_config.json")
        wordpiece = BertWordPieceTokenizer(
            str(checkpoint.folder / "vocab.txt"),
            lowercase=settings.get("do_lower_case", True),
            strip_accents=settings.get("strip_accents"),
        )
        return Tokenizer.from_str(wordpiece.to_str())
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(checkpoint.folder).backend_tokenizer
