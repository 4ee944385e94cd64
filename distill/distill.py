"""Makes the compact backbone's layers from bert-base-chinese. Run it again to resume."""

import argparse
import hashlib
from functools import partial
from pathlib import Path

import torch
import torch.nn.functional as F
from encoder import Weights, damped_gram, hidden_states, layer_name, layers_of, linear, with_ones
from fit import batch_tokens, fit, rate_for
from prune import prune
from safetensors.torch import load_file, save_file
from teacher import Teacher, fine_tune
from torch import Tensor
from windows import Batch, Windows

DEPTH = 6
STAGES = [(10, 2048, 0.07), (8, 1280, 0.11), (6, 768, 0.82)]
"""Heads, feed-forward units, and the share of the budget. Cuts in steps heal better than one deep cut."""
CALIBRATION_TOKENS = 60_000
MOST_TEACHER_PASSES = 3
STEPS, RATE = 20_000, 4e-4
TEMPERATURE = 2
IMITATION = 1.5
"""The weight of the stock features beside the tags. They keep the backbone useful for other label sets."""
UNKNOWN, FIRST_TEXT_ID, UNKNOWN_SHARE = 100, 106, 0.02
"""Tokens that only the student sees as [UNK] make it learn from context, as a rare name demands."""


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
    # Work on other data, or with another budget, must not be resumed.
    digest = hashlib.sha256(b"\0".join(file.read_bytes() for file in args.data)).hexdigest()[:16]
    work = args.out / f"work-{digest}-{args.passes}"
    work.mkdir(parents=True, exist_ok=True)

    student = distil(load_file(args.checkpoint, device), Windows(args.data), args.passes, work)
    for layer in range(DEPTH):
        prefix = f"{layer_name(layer)}."
        shard = {name: tensor.half() for name, tensor in student.items() if name.startswith(prefix)}
        save_file(shard, args.out / f"layer-{layer}.safetensors")


def distil(stock: Weights, data: Windows, passes: float, work: Path) -> Weights:
    tuned = fine_tune(stock, data, min(passes, MOST_TEACHER_PASSES), work / "teacher.pt")
    sample = data.batches(data.all, min(CALIBRATION_TOKENS / len(data.ids), 1), 2048)
    teacher = Teacher(stock, tuned, data, sample)
    tokens = batch_tokens(passes * len(data.ids), STEPS)
    student = stock
    for stage, (heads, units, share) in enumerate(STAGES):
        student = stock | fit(
            partial(cut_down, student, teacher, sample, heads, units),
            partial(losses_of, teacher),
            data.batches(data.all, share * passes, tokens, stage),
            rate_for(tokens, RATE),
            work / f"student-{heads}-{units}.pt",
        )
    return student


def cut_down(whole: Weights, teacher: Teacher, sample: list[Batch], heads: int, units: int) -> Weights:
    """The pruned layers, with a linear readout of the teacher's lessons that is fitted by least squares."""
    batches = [teacher.data.ids[batch.rows()] for batch in sample]
    w = prune(whole, batches, DEPTH, heads, units)
    states = with_ones(torch.cat([hidden_states(w, ids, DEPTH)[-1][ids != 0] for ids in batches]))
    wanted = torch.cat([teacher.lessons(batch)[batch.rows() != 0] for batch in sample])
    readout = torch.linalg.solve(damped_gram(states), (states.T @ wanted).double()).float()
    return layers_of(w, DEPTH) | {"readout.weight": readout[:-1].T.contiguous(), "readout.bias": readout[-1]}


def losses_of(teacher: Teacher, w: Weights, batch: Batch) -> Tensor:
    """The divergence from the teacher's tags, and the share of the stock features' variance that is lost."""
    data = teacher.data
    ids = data.ids[batch.rows()]
    seen = ids.masked_fill((torch.rand(ids.shape) < UNKNOWN_SHARE) & (ids >= FIRST_TEXT_ID), UNKNOWN)
    answers = linear(w, "readout", hidden_states(teacher.stock | w, seen, DEPTH)[-1]).float()
    (features, scores), (wanted_features, wanted_scores) = (
        torch.split(rows, teacher.widths, 2) for rows in (answers, teacher.lessons(batch))
    )
    given, wanted = (
        F.log_softmax(logits.unflatten(2, (data.task_count, -1)) / TEMPERATURE, 3)
        for logits in (scores, wanted_scores)
    )
    tagging = TEMPERATURE**2 * (wanted.exp() * (wanted - given)).sum(3).mean(2)
    imitation = IMITATION * F.mse_loss(features, wanted_features, reduction="none").mean(2)
    return (torch.stack([tagging, imitation]) * (ids != 0)).sum((1, 2)) / (ids != 0).sum()


if __name__ == "__main__":
    main()
