"""Drops heads and feed-forward units as Hassibi and Stork's Optimal Brain Surgeon does: the rest make up."""

import torch
from encoder import HEAD_WIDTH, Weights, attend, damped_gram, embed, expand, layer_name, merge, with_ones
from torch import Tensor

UNITS_A_ROUND = 32


def prune(whole: Weights, batches: list[Tensor], depth: int, heads: int, units: int) -> Weights:
    """`whole` with its first `depth` layers cut down, as suits these batches of ids."""
    w = dict(whole)

    def narrow(incoming: list[str], outgoing: str, active: list[Tensor], count: int, size: int) -> None:
        real = torch.cat([values[ids != 0] for values, ids in zip(active, batches, strict=True)])
        weights = torch.cat([w[f"{outgoing}.weight"], w[f"{outgoing}.bias"][:, None]], 1)
        kept, weights = drop_groups(with_ones(real), weights, count, size)
        w[f"{outgoing}.weight"], w[f"{outgoing}.bias"] = weights[:, :-1].contiguous(), weights[:, -1]
        for name in incoming:
            w[f"{name}.weight"], w[f"{name}.bias"] = w[f"{name}.weight"][kept], w[f"{name}.bias"][kept]

    def attended(layer: str) -> list[Tensor]:
        return [attend(w, layer, x, ids != 0) for x, ids in zip(states, batches, strict=True)]

    states = [embed(w, ids) for ids in batches]
    for layer in map(layer_name, range(depth)):
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        narrow(parts, f"{layer}.attention.output.dense", attended(layer), heads, HEAD_WIDTH)
        states = [
            merge(w, f"{layer}.attention.output", x, active)
            for x, active in zip(states, attended(layer), strict=True)
        ]
        expanded = [expand(w, layer, x) for x in states]
        narrow([f"{layer}.intermediate.dense"], f"{layer}.output.dense", expanded, units, 1)
        states = [merge(w, f"{layer}.output", x, expand(w, layer, x)) for x in states]
    return w


def drop_groups(active: Tensor, outgoing: Tensor, count: int, size: int) -> tuple[Tensor, Tensor]:
    """The units of the `count` groups to keep, and their new outgoing weights. The last column is a bias."""
    inverse = torch.linalg.inv(damped_gram(active))
    outgoing = outgoing.double()
    kept = torch.arange(len(inverse))
    while (surplus := (len(kept) - 1) // size - count) > 0:
        groups = torch.arange(len(kept) - 1).view(-1, size)
        weights = outgoing.T[groups]
        blocks = inverse[groups[:, :, None], groups[:, None]]
        harm = (weights * (torch.linalg.inv(blocks) @ weights)).sum((1, 2))
        gone = groups[harm.argsort()[: min(surplus, max(UNITS_A_ROUND // size, 1))]].flatten()
        rest = ~torch.isin(torch.arange(len(kept)), gone)
        across = inverse[gone][:, rest]
        shift = torch.linalg.solve(inverse[gone][:, gone], across)
        outgoing = outgoing[:, rest] - outgoing[:, gone] @ shift
        inverse = inverse[rest][:, rest] - across.T @ shift
        kept = kept[rest]
    return kept[:-1], outgoing.float()
