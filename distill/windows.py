"""The windows of token ids and tags that `zhuanming tokens` writes, and the order they are trained in."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

NO_TAG = -1


@dataclass
class Window:
    ids: list[int]
    tags: list[int]
    task: int
    """The index of its file. Each file has its own tag set."""
    first_row: int
    """Where it would begin if all windows stood end to end."""


def read_windows(files: list[Path]) -> list[Window]:
    windows, rows = [], 0
    for task, file in enumerate(files):
        for record in map(json.loads, file.read_text().splitlines()):
            ids = record["ids"]
            windows.append(Window(ids, record.get("tags", [NO_TAG] * len(ids)), task, rows))
            rows += len(ids)
    return windows


def batches_of(windows: list[Window], tokens: int, batch_tokens: int) -> list[list[Window]]:
    """Shuffled passes that hold `tokens` tokens in all. A batch's windows are about equally long."""
    chance = random.Random(1)
    batches: list[list[Window]] = []
    while tokens > 0:
        drawn = []
        for window in chance.sample(windows, len(windows)):
            if tokens > 0:
                drawn.append(window)
                tokens -= len(window.ids)
        one_pass: list[list[Window]] = [[]]
        for window in sorted(drawn, key=lambda window: len(window.ids)):
            if (len(one_pass[-1]) + 0.5) * len(window.ids) > batch_tokens:
                one_pass.append([])
            one_pass[-1].append(window)
        batches += chance.sample(one_pass, len(one_pass))
    return batches


def ids_of(batch: list[Window]) -> Tensor:
    """(windows, tokens), padded with 0."""
    longest = max(len(window.ids) for window in batch)
    return torch.tensor([window.ids + [0] * (longest - len(window.ids)) for window in batch])
