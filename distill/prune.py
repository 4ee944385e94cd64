"""Drops feed-forward units as Hassibi and Stork's Optimal Brain Surgeon does: the rest make up for them."""

import torch
from encoder import Weights, attend, contract, damped_gram, embed, expand, layer_name, with_ones
from torch import Tensor

UNITS_A_ROUND = 32


@torch.no_grad()
def prune(stock: Weights, batches: list[Tensor], depth: int, units: int) -> Weights:
    """The first `depth` layers with `units` units each, chosen on these batches of ids."""
    layers = [layer_name(i) for i in range(depth)]
    w = stock | {}
    states = [embed(w, ids) for ids in batches]
    for layer in layers:
        states = [attend(w, layer, x, ids != 0) for x, ids in zip(states, batches, strict=True)]
        active = torch.cat([expand(w, layer, x[ids != 0]) for x, ids in zip(states, batches, strict=True)])
        first, second = f"{layer}.intermediate.dense", f"{layer}.output.dense"
        outgoing = torch.cat([w[f"{second}.weight"], w[f"{second}.bias"][:, None]], 1)
        kept, outgoing = drop_units(with_ones(active), outgoing, units)
        w[f"{first}.weight"], w[f"{first}.bias"] = w[f"{first}.weight"][kept], w[f"{first}.bias"][kept]
        w[f"{second}.weight"], w[f"{second}.bias"] = outgoing[:, :-1], outgoing[:, -1]
        states = [contract(w, layer, x, expand(w, layer, x)) for x in states]
    prefixes = tuple(f"{layer}." for layer in layers)
    return {name: tensor.contiguous().clone() for name, tensor in w.items() if name.startswith(prefixes)}


def drop_units(active: Tensor, outgoing: Tensor, units: int) -> tuple[Tensor, Tensor]:
    """The units to keep and their new outgoing weights. The last column is the bias, and stays."""
    inverse = torch.linalg.inv(damped_gram(active))
    outgoing = outgoing.double()
    kept = torch.arange(len(inverse), device=active.device)
    while (surplus := len(kept) - 1 - units) > 0:
        harm = outgoing.square().sum(0) / inverse.diagonal()
        harm[-1] = torch.inf
        order = harm.argsort()
        count = min(surplus, UNITS_A_ROUND)
        gone, rest = order[:count], order[count:].sort().values
        across = inverse[gone][:, rest]
        shift = torch.linalg.solve(inverse[gone][:, gone], across)
        outgoing = outgoing[:, rest] - outgoing[:, gone] @ shift
        inverse = inverse[rest][:, rest] - across.T @ shift
        kept = kept[rest]
    return kept[:-1], outgoing.float()
