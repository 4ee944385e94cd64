import json
import random

import fit
import pytest
import torch
from encoder import hidden_states, layer_name, with_ones
from prune import drop_groups
from safetensors.torch import load_file, save_file
from windows import Windows

import distill

WIDTH, STOCK_UNITS, VOCABULARY = 192, 96, 130


@pytest.fixture
def stock():
    torch.manual_seed(0)
    matrices = {"intermediate.dense": (STOCK_UNITS, WIDTH), "output.dense": (WIDTH, STOCK_UNITS)}
    for part in ("self.query", "self.key", "self.value", "output.dense"):
        matrices[f"attention.{part}"] = (WIDTH, WIDTH)
    rows = {"word": VOCABULARY, "position": 16, "token_type": 2}
    w = {f"bert.embeddings.{kind}_embeddings.weight": torch.randn(n, WIDTH) for kind, n in rows.items()}
    norms = ["bert.embeddings"]
    for layer in map(layer_name, range(12)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, shape in matrices.items():
            w[f"{layer}.{name}.weight"] = 0.05 * torch.randn(shape)
            w[f"{layer}.{name}.bias"] = torch.zeros(shape[0])
    for name in norms:
        w[f"{name}.LayerNorm.gamma"], w[f"{name}.LayerNorm.beta"] = torch.ones(WIDTH), torch.zeros(WIDTH)
    return w


@pytest.fixture
def run(stock, tmp_path, monkeypatch):
    """Runs the command on one tagged file and one without tags, and gives the last shard."""
    save_file(stock, tmp_path / "stock")
    chance = random.Random(1)
    sentences = [chance.choices(range(1, VOCABULARY), k=chance.randint(3, 16)) for _ in range(200)]
    tagged = [{"ids": ids, "tags": [token % 3 for token in ids]} for ids in sentences[:150]]
    for name, records in {"tagged": tagged, "plain": [{"ids": ids} for ids in sentences[150:]]}.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
    monkeypatch.chdir(tmp_path)
    for name, value in {"DEPTH": 2, "STAGES": [(2, 64, 0.25), (1, 48, 0.75)], "RATE": 4e-3}.items():
        monkeypatch.setattr(distill, name, value)
    monkeypatch.setattr(distill, "MOST_TEACHER_PASSES", 1)
    monkeypatch.setattr(fit, "SECONDS_BETWEEN_SAVES", 0)

    def command(out):
        monkeypatch.setattr(
            "sys.argv", f"distill tagged plain --checkpoint stock --out {out} --passes 4".split()
        )
        distill.main()
        return load_file(f"{out}/layer-1.safetensors")

    return command


def test_it_learns_and_writes_narrower_layers_in_f16(run, capsys):
    shard = run("out")
    assert shard["bert.encoder.layer.1.output.dense.weight"].shape == (WIDTH, 48)
    assert shard["bert.encoder.layer.1.attention.self.query.weight"].shape == (64, WIDTH)
    assert {tensor.dtype for tensor in shard.values()} == {torch.float16}
    lines = capsys.readouterr().out.splitlines()
    imitation = [float(line.split()[-1]) for line in lines if line.startswith("student-1-48")]
    assert sum(imitation[-3:]) < sum(imitation[:3])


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


@pytest.mark.parametrize("size", [1, 4])
def test_the_group_that_others_can_stand_in_for_is_dropped(size):
    torch.manual_seed(0)
    distinct = torch.randn(500, 40)
    active = with_ones(torch.cat([2 * distinct[:, -size:] + 1, distinct], 1))
    outgoing = torch.randn(30, 41 + size)
    kept, refitted = drop_groups(active, outgoing, 40 // size, size)
    wanted = active @ outgoing.T
    assert len(kept) == 40
    assert (with_ones(active[:, kept]) @ refitted.T - wanted).norm() < 0.01 * wanted.norm()


def test_a_pass_holds_each_token_once(tmp_path):
    file = tmp_path / "plain"
    file.write_text("\n".join(json.dumps({"ids": [1] * (3 + i % 50)}) for i in range(300)))
    data = Windows([file])
    rows = torch.cat([batch.rows().flatten() for batch in data.batches(data.all, 2, 200)])
    assert rows.bincount()[1:].tolist() == [2] * (len(data.ids) - 1)
