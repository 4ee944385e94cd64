import json
import random

import pytest
import torch
from encoder import hidden_states, layer_name, with_ones
from prune import drop_units
from safetensors.torch import load_file, save_file
from windows import Window, batches_of

import distill

WIDTH, STOCK_UNITS, VOCABULARY = 64, 96, 30


@pytest.fixture
def stock():
    torch.manual_seed(0)
    matrices = {"intermediate.dense": (STOCK_UNITS, WIDTH), "output.dense": (WIDTH, STOCK_UNITS)}
    for part in ("self.query", "self.key", "self.value", "output.dense"):
        matrices[f"attention.{part}"] = (WIDTH, WIDTH)
    rows = {"word": VOCABULARY, "position": 16, "token_type": 2}
    w = {f"bert.embeddings.{kind}_embeddings.weight": torch.randn(n, WIDTH) for kind, n in rows.items()}
    norms = ["bert.embeddings"]
    for layer in map(layer_name, range(9)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, shape in matrices.items():
            w[f"{layer}.{name}.weight"] = 0.1 * torch.randn(shape)
            w[f"{layer}.{name}.bias"] = torch.zeros(shape[0])
    for name in norms:
        w[f"{name}.LayerNorm.gamma"], w[f"{name}.LayerNorm.beta"] = torch.ones(WIDTH), torch.zeros(WIDTH)
    return w


@pytest.fixture
def run(stock, tmp_path, monkeypatch):
    """Runs the command on one tagged file and one without tags, and gives the last shard."""
    save_file(stock, tmp_path / "stock")
    chance = random.Random(1)
    sentences = [chance.choices(range(1, VOCABULARY), k=chance.randint(3, 16)) for _ in range(400)]
    tagged = [{"ids": ids, "tags": [token % 3 for token in ids]} for ids in sentences[:300]]
    for name, records in {"tagged": tagged, "plain": [{"ids": ids} for ids in sentences[300:]]}.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
    monkeypatch.chdir(tmp_path)
    for name, value in {"UNITS": 48, "CALIBRATION_TOKENS": 2000, "SECONDS_BETWEEN_SAVES": 0}.items():
        monkeypatch.setattr(distill, name, value)

    def command(out):
        monkeypatch.setattr(
            "sys.argv", f"distill tagged plain --checkpoint stock --out {out} --passes 4".split()
        )
        distill.main()
        return load_file(f"{out}/layer-3.safetensors")

    return command


def test_it_learns_and_writes_narrower_layers_in_f16(run, stock, capsys):
    shard = run("out")
    assert shard["bert.encoder.layer.3.output.dense.weight"].shape == (WIDTH, 48)
    assert {tensor.dtype for tensor in shard.values()} == {torch.float16}
    query = "bert.encoder.layer.3.attention.self.query.weight"
    assert not torch.equal(shard[query], stock[query].half())
    tag_losses = [float(line.split()[3].rstrip(",")) for line in capsys.readouterr().out.splitlines()]
    assert sum(tag_losses[-5:]) < sum(tag_losses[:5])


def test_a_resumed_run_ends_as_an_unbroken_one_does(run, monkeypatch):
    losses_of, calls = distill.losses_of, []

    def interrupted_once(*args):
        calls.append(args)
        if len(calls) == 8:
            raise KeyboardInterrupt
        return losses_of(*args)

    monkeypatch.setattr(distill, "losses_of", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run("broken")
    resumed, steps = run("broken"), len(calls) - 1
    torch.testing.assert_close(resumed, run("whole"))
    assert len(calls) == 2 * steps + 1


def test_padding_changes_no_state(stock):
    alone = hidden_states(stock, torch.tensor([[4, 5, 6]]), 2)[-1]
    padded = hidden_states(stock, torch.tensor([[4, 5, 6, 0, 0]]), 2)[-1]
    torch.testing.assert_close(padded[:, :3], alone)


def test_the_units_that_others_can_stand_in_for_are_dropped():
    torch.manual_seed(0)
    distinct = torch.randn(500, 40)
    active, outgoing = with_ones(torch.cat([distinct, 2 * distinct[:, :1] + 1], 1)), torch.randn(30, 42)
    kept, refitted = drop_units(active, outgoing, 40)
    wanted = active @ outgoing.T
    assert (with_ones(active[:, kept]) @ refitted.T - wanted).norm() < 0.01 * wanted.norm()


def test_a_pass_holds_each_window_once():
    windows = [Window([1] * (3 + i % 50), [], 0, i) for i in range(300)]
    batches = batches_of(windows, 2 * sum(len(window.ids) for window in windows), 200)
    assert sorted(window.first_row for batch in batches for window in batch) == sorted([*range(300)] * 2)
