"""What the encoder needs of a neural network, and the version that serves any architecture."""

from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.errors import ModelError

UNSCORED = -100


class Network(Protocol):
    depth: int
    width: int
    max_length: int

    def run(
        self, ids: Tensor, lengths: list[int], layers: Sequence[int], answers: Tensor | None
    ) -> tuple[Tensor, Tensor | None]:
        """Reads sequences laid end to end, longest first.

        Returns the states as (layer, token, width), and the surprisal of each answer that is not UNSCORED.
        """


def missing_head(checkpoint: Checkpoint) -> ModelError:
    return ModelError(
        f"{checkpoint.name} has no masked-language-model head, so it cannot predict masked words. "
        "Choose a pretrained encoder such as FacebookAI/xlm-roberta-base."
    )


class TransformersNetwork:
    """Pads the batch and calls transformers' own forward pass."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype) -> None:
        import transformers

        self._checkpoint = checkpoint
        self._has_head = any("MaskedLM" in name for name in checkpoint.config.get("architectures") or [])
        loader = transformers.AutoModelForMaskedLM if self._has_head else transformers.AutoModel
        self._model = loader.from_pretrained(checkpoint.folder, dtype=dtype).to(device).eval()
        config = self._model.config
        self.depth: int = config.num_hidden_layers
        self.width: int = config.hidden_size
        # Some architectures reserve their first two positions.
        self.max_length: int = min(getattr(config, "max_position_embeddings", 514) - 2, 512)

    def run(
        self, ids: Tensor, lengths: list[int], layers: Sequence[int], answers: Tensor | None
    ) -> tuple[Tensor, Tensor | None]:
        if answers is not None and not self._has_head:
            raise missing_head(self._checkpoint)
        padding = getattr(self._model.config, "pad_token_id", None) or 0
        padded = pad_sequence(list(ids.split(lengths)), batch_first=True, padding_value=padding)
        real = (torch.arange(lengths[0]) < torch.tensor(lengths)[:, None]).to(ids.device)
        model = self._model.base_model if answers is None else self._model
        output = model(input_ids=padded, attention_mask=real.long(), output_hidden_states=True)
        states = torch.stack([output.hidden_states[layer][real] for layer in layers])
        if answers is None:
            return states, None
        scored = answers != UNSCORED
        logits = output.logits[real][scored].float()
        return states, functional.cross_entropy(logits, answers[scored], reduction="none")
