"""One resumable run of AdamW."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from encoder import Weights
from torch import Tensor
from windows import Batch

FEWEST_TOKENS, MOST_TOKENS = 768, 16_384
READOUT_RATE = 1e-3
WARM_UP = 0.05
SECONDS_BETWEEN_SAVES = 120


def batch_tokens(tokens: float, steps: int) -> int:
    """A small budget needs small batches, to make enough steps."""
    return min(max(FEWEST_TOKENS, round(tokens / steps)), MOST_TOKENS)


def rate_for(tokens: int, largest_rate: float) -> float:
    return float(largest_rate * (tokens / MOST_TOKENS) ** 0.5)


def half_precision() -> torch.autocast:
    return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_available())


def fit(
    start: Callable[[], Weights],
    losses_of: Callable[[Weights, Batch], Tensor],
    batches: list[Batch],
    rate: float,
    file: Path,
) -> Weights:
    """Lowers the sum of the losses, going on from `file` if it is there."""
    saved = torch.load(file, torch.get_default_device()) if file.exists() else None
    w: Weights = {
        name: tensor.detach().clone().requires_grad_()
        for name, tensor in (saved["weights"] if saved else start()).items()
    }
    groups = [[w[name] for name in w if name.startswith(prefix)] for prefix in ("bert.", "readout.")]
    optimizer = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.99), fused=True)
    if saved:
        optimizer.load_state_dict(saved["optimizer"])

    last_save, recent = time.monotonic(), []
    for step in range(saved["steps"] if saved else 0, len(batches)):
        torch.manual_seed(step)
        progress = (step + 0.5) / len(batches)
        for group, peak in zip(optimizer.param_groups, (rate, READOUT_RATE), strict=True):
            group["lr"] = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        with half_precision():
            losses = losses_of(w, batches[step])
        optimizer.zero_grad()
        torch.autograd.backward(losses.sum())
        torch.nn.utils.clip_grad_norm_(w.values(), 1, foreach=True)
        optimizer.step()

        recent.append(losses.detach())
        if time.monotonic() - last_save > SECONDS_BETWEEN_SAVES or step + 1 == len(batches):
            partial = file.with_suffix(".part")
            torch.save({"weights": w, "optimizer": optimizer.state_dict(), "steps": step + 1}, partial)
            partial.replace(file)
            means = " ".join(f"{mean:.4f}" for mean in torch.stack(recent).mean(0))
            print(f"{file.stem}, step {step + 1}/{len(batches)}: {means}", flush=True)
            last_save, recent = time.monotonic(), []
    return {name: tensor.detach() for name, tensor in w.items()}
