"""Says how much each masked subword surprises the model."""

import torch
from torch import Tensor

from entrelinhas.analysis.encoder.network import UNSCORED
from entrelinhas.analysis.encoder.subwords import Indices
from entrelinhas.analysis.encoder.weights import Linear, Weights

# The vocabulary is scored in slices whose logits stay in the cache.
SLICE = 2048


class VocabularyHead:
    def __init__(self, weights: Weights, vocabulary: Indices | None) -> None:
        """An answer competes only with the vocabulary. A language's own holds nearly all the odds."""
        self._dense = weights.product(weights.linear("head.dense", gelu=True))
        self._norm = weights.norm("head.LayerNorm")
        name = (
            "head.decoder.weight" if "head.decoder.weight" in weights else "embeddings.word_embeddings.weight"
        )
        bias = weights["head.bias"]
        ids = torch.arange(len(bias)) if vocabulary is None else torch.from_numpy(vocabulary)
        self._slices = [weights.product(Linear(weights[name][part], bias[part])) for part in ids.split(SLICE)]
        self._decoder, self._bias = weights.table(name), bias.to(weights.device, copy=True)
        self._places = torch.full_like(bias, -1, dtype=torch.long).index_put_((ids,), torch.arange(len(ids)))
        self._places = self._places.to(weights.device)

    def surprisal(self, states: Tensor, answers: Tensor) -> Tensor:
        """Minus the log probability of each answer, computed only where there is one."""
        scored = answers != UNSCORED
        rows, answers = self._norm(self._dense(states[scored])), answers[scored]
        places = self._places[answers][:, None].clamp(min=0)
        totals, picked = [], []
        for decode in self._slices:
            logits = decode(rows).float()
            totals.append(logits.logsumexp(1))
            picked.append(logits.gather(1, (places % SLICE).clamp(max=logits.shape[1] - 1)))
        total = torch.stack(totals, 1).logsumexp(1)
        inside = total - torch.cat(picked, 1).gather(1, places // SLICE)[:, 0]
        logit = (rows.float() * self._decoder(answers)).sum(1) + self._bias[answers]
        return inside.where(self._places[answers] >= 0, total.logaddexp(logit) - logit)
