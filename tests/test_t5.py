import numpy as np
import polars as pl
import pytest
import torch
from conftest import run_recommend

import sidpath
from sidpath.cli.main import main
from sidpath.data.histories import Histories
from sidpath.decoding.t5 import T5Decoder
from sidpath.index.trie import Trie
from sidpath.models.t5 import T5Recommender
from sidpath.runtimes import choose_runtimes, export_graphs
from sidpath.training.options import TrainOptions

OPTIONS = TrainOptions(
    generator="t5", width=16, heads=3, head_width=8, max_history=4, decode_precision="float32"
)
HISTORIES = Histories.of_lengths(np.arange(16) * 3, np.array([1, 7, 3, 1, 4]))


@pytest.fixture(scope="module")
def model():
    torch.manual_seed(0)
    codes = np.unique(np.random.default_rng(0).integers(6, size=(90, 3)), axis=0)
    model = T5Recommender(Trie.build(codes), OPTIONS).eval().requires_grad_(False)
    for weight in model.parameters():
        weight *= 1 + torch.randn_like(weight) / 4  # norms start at one, which would hide a slip
    return model


def decoder_of(model):
    return T5Decoder(
        model.answering_weights(), model.trie, torch.ones(len(model.trie.path)), OPTIONS
    )


@pytest.mark.parametrize("beam", [2, 10])
def test_the_beam_returns_what_generate_does(model, beam):
    sids = model.vocabulary.of_items(model.trie, torch.arange(len(model.trie.path))).tolist()

    def allowed(_, so_far):
        prefix = so_far[1:].tolist()
        return [sid[len(prefix)] for sid in sids if sid[: len(prefix)] == prefix] or [0]

    items = torch.from_numpy(HISTORIES.last(4).padded())
    tokens = model.vocabulary.of_items(model.trie, items).flatten(1)
    theirs = model.network.generate(
        tokens,
        attention_mask=tokens > 0,
        num_beams=beam,
        num_return_sequences=beam,
        max_new_tokens=3,
        length_penalty=0.0,
        prefix_allowed_tokens_fn=allowed,
        return_dict_in_generate=True,
        output_scores=True,
    )
    ours = decoder_of(model).rank(HISTORIES, beam, include_seen=True)
    assert [sids[item] for item in ours.item.ravel()] == theirs.sequences[:, 1:].tolist()
    np.testing.assert_allclose(ours.score.ravel(), theirs.sequences_scores, atol=1e-4)


def test_onnx_runtime_agrees(model, tmp_path):
    decoder = decoder_of(model)
    expected = decoder.rank(HISTORIES, 7)
    export_graphs(decoder.graphs, tmp_path)
    choose_runtimes(decoder.graphs, tmp_path, "onnx", decoder.device)
    assert all(graph.session for graph in decoder.graphs.values())
    found = decoder.rank(HISTORIES, 7)
    assert (found.item == expected.item).all()
    np.testing.assert_allclose(found.score, expected.score, atol=1e-4)


def test_the_paper_preset_publishes_and_refreshes(shop, tmp_path):
    small = ["layers=1", "heads=2", "head_width=8", "hidden=32", "initial_scale=1", "batch_size=64"]
    small += ["learning_rate=0.004", "dropout=0", "epochs=10", "max_history=2"]
    options = [f"--set=train.{option}" for option in small] + [
        "--set=build-tree.solver=fast",
        "--set=build-tree.length=2",
    ]
    assert run_recommend(shop, tmp_path / "store", "--preset=paper", *options) == 0
    assert sidpath.load(tmp_path / "store").metrics["Recall@10"] > 0.2
    items = pl.read_parquet(shop / "items.parquet")
    twins = pl.concat([items[:1].with_columns(item_id=pl.lit(f"new-{n}")) for n in range(40)])
    pl.concat([items, twins]).write_parquet(tmp_path / "new.parquet")
    assert main(f"run refresh --items={tmp_path}/new.parquet --store={tmp_path}/store".split()) == 0
    assert len(sidpath.load(tmp_path / "store").recommend(["new-39"], k=500)) == 192 + 39
