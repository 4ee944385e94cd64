"""What the student imitates: stock BERT's features, and the tag scores of a BERT that is fine-tuned whole."""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from encoder import Weights, hidden_states, layers_of, linear
from fit import batch_tokens, fit, half_precision, rate_for
from torch import Tensor
from windows import NO_TAG, Batch, Windows

DEPTH = 12
FEATURE_LAYERS = (7, 8, 9)
"""Those that a head reads from the base backbone."""
STEPS, RATE, DROPOUT = 2500, 1.3e-4, 0.1


def fine_tune(stock: Weights, data: Windows, passes: float, file: Path) -> Weights:
    """All layers, with a linear readout of each task's tags."""

    def start() -> Weights:
        shape = data.task_count * data.tag_count, len(stock["bert.embeddings.LayerNorm.gamma"])
        return layers_of(stock, DEPTH) | {
            "readout.weight": torch.zeros(shape),
            "readout.bias": torch.zeros(shape[0]),
        }

    def losses_of(w: Weights, batch: Batch) -> Tensor:
        rows = batch.rows()
        scores = linear(w, "readout", hidden_states(stock | w, data.ids[rows], DEPTH, DROPOUT)[-1])
        own = scores.gather(2, data.tasks[rows, None] * data.tag_count + torch.arange(data.tag_count))
        return F.cross_entropy(own.flatten(0, 1), data.tags[rows].flatten(), ignore_index=NO_TAG)[None]

    tokens = batch_tokens(passes * data.lengths[data.tagged].sum(), STEPS)
    return fit(start, losses_of, data.batches(data.tagged, passes, tokens), rate_for(tokens, RATE), file)


class Teacher:
    """Keeps its lessons in memory, since one costs several times as much as the student's step."""

    def __init__(self, stock: Weights, tuned: Weights, data: Windows, sample: list[Batch]) -> None:
        self.stock, self.tuned, self.data = stock, stock | tuned, data
        sampled = [data.ids[batch.rows()] for batch in sample]
        self.spread = torch.cat([self.features(ids)[ids != 0] for ids in sampled]).std(0)
        self.widths = [len(self.spread), len(tuned["readout.bias"])]
        self.kept = torch.zeros(len(data.ids), sum(self.widths), dtype=torch.float16)
        self.is_kept = np.zeros(len(data.lengths), bool)

    def features(self, ids: Tensor) -> Tensor:
        states = hidden_states(self.stock, ids, max(FEATURE_LAYERS))
        return torch.stack([states[layer] for layer in FEATURE_LAYERS]).mean(0)

    @torch.no_grad()
    def lessons(self, batch: Batch) -> Tensor:
        """For each token, its features in units of their spread, and then every task's tag scores."""
        rows = batch.rows()
        if not self.is_kept[batch.windows].all():
            ids = self.data.ids[rows]
            with half_precision():
                scores = linear(self.tuned, "readout", hidden_states(self.tuned, ids, DEPTH)[-1])
                self.kept[rows] = torch.cat([self.features(ids) / self.spread, scores.float()], 2).half()
            self.is_kept[batch.windows] = True
        return self.kept[rows].float()
