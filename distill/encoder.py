"""BERT as functions over a checkpoint's tensors, under the names that the checkpoint gives them."""

import torch
import torch.nn.functional as F
from torch import Tensor

Weights = dict[str, Tensor]

HEAD_WIDTH = 64


def layer_name(index: int) -> str:
    return f"bert.encoder.layer.{index}"


def linear(w: Weights, name: str, x: Tensor) -> Tensor:
    return F.linear(x, w[f"{name}.weight"], w[f"{name}.bias"])


def norm(w: Weights, name: str, x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:], w[f"{name}.LayerNorm.gamma"], w[f"{name}.LayerNorm.beta"], 1e-12)


def embed(w: Weights, ids: Tensor) -> Tensor:
    words, positions, segments = (
        w[f"bert.embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
    )
    return norm(w, "bert.embeddings", words[ids] + positions[: ids.shape[1]] + segments[0])


def attend(w: Weights, layer: str, x: Tensor, real: Tensor, dropout: float = 0) -> Tensor:
    """`x` is (windows, tokens, width), and `real` is false at the padding."""
    query, key, value = (
        linear(w, f"{layer}.attention.self.{part}", x).view(*real.shape, -1, HEAD_WIDTH).transpose(1, 2)
        for part in ("query", "key", "value")
    )
    attended = F.scaled_dot_product_attention(query, key, value, real[:, None, None])
    update = linear(w, f"{layer}.attention.output.dense", attended.transpose(1, 2).flatten(2))
    return norm(w, f"{layer}.attention.output", x + F.dropout(update, dropout))


def expand(w: Weights, layer: str, x: Tensor) -> Tensor:
    return F.gelu(linear(w, f"{layer}.intermediate.dense", x))


def contract(w: Weights, layer: str, x: Tensor, units: Tensor, dropout: float = 0) -> Tensor:
    return norm(w, f"{layer}.output", x + F.dropout(linear(w, f"{layer}.output.dense", units), dropout))


def hidden_states(w: Weights, ids: Tensor, depth: int, dropout: float = 0) -> list[Tensor]:
    """The embeddings, then the states after layers 1 to `depth`. Id 0 is padding."""
    states = [embed(w, ids)]
    for layer in map(layer_name, range(depth)):
        x = attend(w, layer, states[-1], ids != 0, dropout)
        states.append(contract(w, layer, x, expand(w, layer, x), dropout))
    return states


def with_ones(x: Tensor) -> Tensor:
    """A column of ones, whose weights in a least-squares fit are the bias."""
    return torch.cat([x, torch.ones_like(x[:, :1])], 1)


def damped_gram(x: Tensor) -> Tensor:
    """XᵀX, with a little added to its diagonal so that a fit does not lean on rare inputs."""
    gram = (x.T @ x).double()
    return gram + 0.01 * gram.diagonal().median() * torch.eye(len(gram), device=x.device)
