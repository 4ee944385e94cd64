"""The windows of token ids and tags that `zhuanming tokens` writes, and the order they are trained in."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

NO_TAG = -1


@dataclass
class Batch:
    windows: NDArray[np.int64]
    bounds: Tensor
    """Each window's first row and length. They lie on the device, since a copy to it would stall a step."""
    longest: int

    def rows(self) -> Tensor:
        """(windows, tokens), with row 0 for padding."""
        steps = torch.arange(self.longest)
        return (self.bounds[:, :1] + steps) * (steps < self.bounds[:, 1:])


class Windows:
    """All windows end to end, a token a row, after a row of padding. Each tagged file is a task."""

    def __init__(self, files: list[Path]) -> None:
        ids, tags, lengths, tasks = [0], [NO_TAG], [], []
        self.task_count = 0
        for file in files:
            records = [json.loads(line) for line in file.read_text().splitlines()]
            for record in records:
                ids += record["ids"]
                tags += record.get("tags", [NO_TAG] * len(record["ids"]))
                lengths.append(len(record["ids"]))
                tasks.append(self.task_count if "tags" in record else NO_TAG)
            self.task_count += "tags" in records[0]
        self.ids, self.tags = torch.tensor(np.array(ids)), torch.tensor(np.array(tags))
        self.tasks = torch.tensor(np.repeat([0, *tasks], [1, *lengths]))
        self.tag_count = max(tags) + 1
        self.lengths = np.array(lengths)
        self.starts = 1 + self.lengths.cumsum() - self.lengths
        self.all, self.tagged = np.arange(len(lengths)), np.flatnonzero(np.array(tasks) != NO_TAG)

    def batches(self, pool: NDArray[np.int64], passes: float, tokens: int, seed: int = 0) -> list[Batch]:
        """Shuffled passes over `pool`, in batches of about `tokens` whose windows are about equally long."""
        chance = np.random.default_rng(seed)
        batches = []
        for done in range(math.ceil(passes)):
            drawn = chance.permutation(pool)[: math.ceil(len(pool) * (passes - done))]
            drawn = drawn[self.lengths[drawn].argsort(stable=True)]
            bounds = torch.tensor(np.stack([self.starts[drawn], self.lengths[drawn]], 1))
            firsts = np.unique(self.lengths[drawn].cumsum() // tokens, return_index=True)[1]
            for first, end in chance.permutation(list(zip(firsts, [*firsts[1:], len(drawn)], strict=True))):
                batches.append(Batch(drawn[first:end], bounds[first:end], int(self.lengths[drawn[end - 1]])))
        return batches
