"""Makes the compact backbone's layers from bert-base-chinese. Run it again to resume."""

import argparse
import hashlib
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from encoder import Weights, damped_gram, hidden_states, layer_name, linear, with_ones
from prune import prune
from safetensors.torch import load_file, save_file
from teacher import CachingTeacher, Teacher
from torch import Tensor
from windows import NO_TAG, Window, batches_of, ids_of, read_windows

DEPTH = 4
UNITS = 2048
CALIBRATION_TOKENS = 40_000
LAYER_RATE, READOUT_RATE = 1.2e-4, 1e-3
WARM_UP = 0.04
IMITATION = 3.0
"""The weight of the teacher's features beside the tags. It keeps the backbone useful for other label sets."""
SECONDS_BETWEEN_SAVES = 120


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="files from `zhuanming tokens`, a tag set each")
    parser.add_argument("--checkpoint", type=Path, required=True, help="bert-base-chinese, as safetensors")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the shards and for resuming")
    parser.add_argument("--passes", type=float, default=1, help="the budget, in passes over the data")
    args = parser.parse_args()

    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.set_default_device(device)
    # cuDNN's attention plans anew for each shape, and nearly every batch has its own.
    torch.backends.cuda.enable_cudnn_sdp(False)
    stock = load_file(args.checkpoint, device)
    windows = read_windows(args.data)
    # Work on other data, or with other settings, must not be resumed.
    digest = hashlib.sha256(b"\0".join(file.read_bytes() for file in args.data)).hexdigest()[:16]
    work = args.out / f"work-{digest}"
    work.mkdir(parents=True, exist_ok=True)
    settings = "-".join(map(str, (args.passes, DEPTH, UNITS, LAYER_RATE, READOUT_RATE, IMITATION)))
    teacher = Teacher(stock) if device == "cuda" else CachingTeacher(stock, windows, work / "teacher.f16")

    student = train(stock, teacher, windows, args.passes, work / f"{settings}.pt")
    for layer in range(DEPTH):
        prefix = f"{layer_name(layer)}."
        shard = {name: tensor.detach().half() for name, tensor in student.items() if name.startswith(prefix)}
        save_file(shard, args.out / f"layer-{layer}.safetensors")


def train(stock: Weights, teacher: Teacher, windows: list[Window], passes: float, file: Path) -> Weights:
    tokens = round(passes * sum(len(window.ids) for window in windows))
    # A small budget needs many small steps, and a large one is at risk of learning the tags by heart.
    batches = batches_of(windows, tokens, min(max(768, tokens // 20_000), 16_384))
    dropout = 0.1 if passes > 2 else 0
    saved = torch.load(file, torch.get_default_device()) if file.exists() else None
    student: Weights = saved["student"] if saved else start_student(stock, teacher, windows)

    layers = [tensor.requires_grad_() for name, tensor in student.items() if name.startswith("bert.")]
    readouts = [tensor.requires_grad_() for name, tensor in student.items() if name.startswith("readout.")]
    optimizer = torch.optim.AdamW([{"params": layers}, {"params": readouts}], betas=(0.9, 0.99), fused=True)
    if saved:
        optimizer.load_state_dict(saved["optimizer"])

    last_save, losses = time.monotonic(), []
    for step in range(saved["steps"] if saved else 0, len(batches)):
        torch.manual_seed(step)
        progress = (step + 0.5) / len(batches)
        for group, rate in zip(optimizer.param_groups, (LAYER_RATE, READOUT_RATE), strict=True):
            group["lr"] = rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        with torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_available()):
            tagging, imitation = losses_of(stock | student, batches[step], teacher, dropout)
        optimizer.zero_grad()
        torch.autograd.backward(tagging + IMITATION * imitation)
        torch.nn.utils.clip_grad_norm_(layers + readouts, 1, foreach=True)
        optimizer.step()

        losses.append((tagging.item(), imitation.item()))
        if time.monotonic() - last_save > SECONDS_BETWEEN_SAVES or step + 1 == len(batches):
            partial = file.with_suffix(".part")
            torch.save({"student": student, "optimizer": optimizer.state_dict(), "steps": step + 1}, partial)
            partial.replace(file)
            means = torch.tensor(losses).mean(0)
            print(
                f"Step {step + 1}/{len(batches)}: tags {means[0]:.4f}, imitation {means[1]:.4f}", flush=True
            )
            last_save, losses = time.monotonic(), []
    return student


@torch.no_grad()
def start_student(stock: Weights, teacher: Teacher, windows: list[Window]) -> Weights:
    """The pruned layers, and linear readouts for the teacher's features and for the tags."""
    sample = batches_of(windows, CALIBRATION_TOKENS, 1024)
    batches = [ids_of(batch) for batch in sample]
    layers = prune(stock, batches, DEPTH, UNITS)

    states = with_ones(
        torch.cat([hidden_states(stock | layers, ids, DEPTH)[-1][ids != 0] for ids in batches])
    )
    wanted = torch.cat([teacher.features(batch) for batch in sample])
    fit = torch.linalg.solve(damped_gram(states), (states.T @ wanted).double()).float()
    tasks, tags = windows[-1].task + 1, max(max(window.tags) for window in windows) + 1
    return layers | {
        "readout.features.weight": fit[:-1].T.contiguous(),
        "readout.features.bias": fit[-1].clone(),
        "readout.tags.weight": torch.zeros(tasks * tags, states.shape[1] - 1),
        "readout.tags.bias": torch.zeros(tasks * tags),
        "tag_numbers": torch.arange(tasks * tags).view(tasks, tags),
        "spread": wanted.std(0),
    }


def losses_of(w: Weights, batch: list[Window], teacher: Teacher, dropout: float) -> tuple[Tensor, Tensor]:
    """The cross-entropy of the tags, and the share of the teacher's variance that the student misses."""
    ids = ids_of(batch)
    states = hidden_states(w, ids, DEPTH, dropout)[-1][ids != 0]
    tags = torch.tensor([tag for window in batch for tag in window.tags])
    tasks = torch.tensor([window.task for window in batch for _ in window.ids])
    scores = linear(w, "readout.tags", states).gather(1, w["tag_numbers"][tasks])
    # Untagged text must not thin out the tags' loss.
    tagged_tokens = sum(len(window.ids) for window in batch if max(window.tags) != NO_TAG)
    tagging = F.cross_entropy(scores, tags, ignore_index=NO_TAG, reduction="sum") / max(tagged_tokens, 1)
    error = (linear(w, "readout.features", states) - teacher.features(batch)) / w["spread"]
    return tagging, error.square().mean()


if __name__ == "__main__":
    main()
