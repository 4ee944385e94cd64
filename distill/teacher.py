"""What the student imitates: the features that a head reads from the base backbone."""

from pathlib import Path

import numpy as np
import torch
from encoder import Weights, hidden_states
from torch import Tensor
from windows import Window, ids_of

FEATURE_LAYERS = (7, 8, 9)


class Teacher:
    def __init__(self, stock: Weights) -> None:
        self.stock = stock

    @torch.no_grad()
    def features(self, batch: list[Window]) -> Tensor:
        """(tokens, width), without padding."""
        ids = ids_of(batch)
        states = hidden_states(self.stock, ids, max(FEATURE_LAYERS))
        return torch.stack([states[layer][ids != 0] for layer in FEATURE_LAYERS]).mean(0).float()


class CachingTeacher(Teacher):
    """Keeps its features on disk for later passes and runs: on a CPU they cost as much as a step."""

    def __init__(self, stock: Weights, windows: list[Window], file: Path) -> None:
        super().__init__(stock)
        shape = (sum(len(window.ids) for window in windows), len(stock["bert.embeddings.LayerNorm.gamma"]))
        self.rows = np.memmap(file, np.float16, "r+" if file.exists() else "w+", shape=shape)

    def features(self, batch: list[Window]) -> Tensor:
        rows = [window.first_row + i for window in batch for i in range(len(window.ids))]
        # A row that has not been computed is all zeros.
        if not self.rows[rows, :8].any(1).all():
            self.rows[rows] = super().features(batch).numpy()
        return torch.tensor(self.rows[rows]).float()
