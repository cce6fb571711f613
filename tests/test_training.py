from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch
from conftest import word_vectors
from hypothesis import given
from hypothesis import strategies as st

from sidpath import AdaptiveSilhouetteTree
from sidpath.data.histories import Histories
from sidpath.data.items import TEXT
from sidpath.decoding.recommend import RecommendDecoder
from sidpath.errors import SidpathError
from sidpath.index.trie import Trie
from sidpath.models.features import Features
from sidpath.models.marks import Marks
from sidpath.models.recommender import Recommender
from sidpath.models.row_table import RowTable
from sidpath.storage.location import locate
from sidpath.training import windows
from sidpath.training.loop import Task, fit
from sidpath.training.options import TrainOptions

CPU = torch.device("cpu")
OPTIONS = TrainOptions(width=16, epochs=3, negatives=8, precision="float32", checkpoint_seconds=0)
WALKS = Histories.of_lengths(np.arange(300) % 30, np.full(50, 6))


def new_model(options=OPTIONS, count=30):
    items = pl.DataFrame(
        dict.fromkeys(TEXT, "") | {"title": [f"w{n % 5} x{n}" for n in range(count)]}
    )
    vectors = word_vectors(items["title"])
    features = Features.fit(items, vectors)
    trie = Trie.build(AdaptiveSilhouetteTree(length=3, leaf_size=2).fit_predict(vectors))
    torch.manual_seed(0)
    catalogue = features.catalogue(items, vectors, CPU)
    model = Recommender(catalogue, len(features.vocabulary), trie, options).eval()
    model.popularity += 1 / count
    model.settle()
    return model


def decoder_of(model):
    trending = torch.arange(len(model.popularity)) + 1.0
    nodes = model.node_vectors()
    return RecommendDecoder(model.encoder, nodes, Marks(), model.trie, trending, model.options)


def new_task(options=OPTIONS, validate=None):
    cuts = windows.cut(WALKS, options.max_history)

    def epoch(rng, _):
        return windows.batches(cuts, 40, Marks(), CPU, rng)

    return Task(epoch, Recommender.settle, validate, 4, 4)


def trained(file, options=OPTIONS, task=None):
    model = new_model(options)
    curve = fit(model, task or new_task(options), options, locate(str(file)))
    return torch.cat([tensor.flatten() for tensor in model.state_dict().values()]), curve


@given(
    lengths=st.lists(st.integers(1, 20), max_size=20),
    most=st.integers(1, 9),
    size=st.integers(1, 40),
)
def test_an_epoch_holds_each_next_item_once(lengths, most, size):
    lengths = np.array([2, *lengths])
    histories = Histories.of_lengths(np.arange(lengths.sum()), lengths)
    targets = []
    cuts = windows.cut(histories, most)
    for make in windows.batches(cuts, size, Marks(), CPU, np.random.default_rng(0)):
        batch = make()
        real = batch.weights > 0
        assert (batch.items[real] + 1 == batch.targets[real]).all()
        assert batch.position.max() < most
        targets += batch.targets[real].tolist()
    assert sorted(targets) == sorted(set(range(lengths.sum())) - set(histories.start))


def test_a_state_sees_only_its_own_past():
    states, position = new_model().encoder.states, torch.tensor([[0, 1, 2, 0, 1, 2]])
    vectors, marks = torch.randn(1, 6, 16), torch.zeros(1, 6, 2, dtype=torch.int64)
    alone = states(vectors[:, 3:5], marks[:, :2], position[:, :2])
    torch.testing.assert_close(states(vectors, marks, position)[:, 3:5], alone)


def test_marks_do_not_depend_on_units_and_a_constant_column_gives_none():
    def marks(unit, weights):
        log = replace(WALKS, times=np.arange(300.0) ** 2 * unit, weights=weights * unit)
        return Marks.fit(log).of(log, np.arange(300), np.arange(300) % 6)

    varied = marks(1, np.arange(300) % 5 + 1.0)
    assert (varied == marks(1000, np.arange(300) % 5 + 1.0)).all()
    assert min(len(set(column)) for column in varied.T) > 3
    assert not marks(1, np.ones(300))[:, 1].any()


def test_rows_that_sit_out_steps_end_as_if_they_had_taken_them():
    def weights(rows_of_step):
        torch.manual_seed(0)
        table, mean = RowTable(3, 4, 1), RowTable(3, 4, 0)
        for number in range(1, 8):
            rows = rows_of_step(number)
            wanted = (rows == 0) | ((rows == 1) & (number % 3 == 1))
            (table(rows).sum(1) * number * wanted).sum().backward()
            table.step(number, 0.1, 0.5, mean, 0.9)
        return table.catch_up(torch.arange(3), 7, 0.05, mean, 0.9)

    lazy = weights(lambda number: torch.arange(1 + (number % 3 == 1)))
    torch.testing.assert_close(lazy, weights(lambda _: torch.arange(3)))


@pytest.mark.parametrize("on_gcs", [False, True])
def test_a_run_killed_mid_epoch_resumes_to_the_same_weights(tmp_path, request, on_gcs):
    killed = f"{request.getfixturevalue('bucket') if on_gcs else tmp_path}/killed"
    task, steps = new_task(validate=lambda model: float(model.encoder.repeat.bias)), []

    def counted(make):
        steps.append(make)
        if len(steps) == 11:
            raise KeyboardInterrupt
        return make()

    def epoch(rng, number):
        return [lambda make=make: counted(make) for make in task.epoch(rng, number)]

    with pytest.raises(KeyboardInterrupt):
        trained(killed, task=replace(task, epoch=epoch))
    resumed, curve = trained(killed, task=replace(task, epoch=epoch))
    whole, whole_curve = trained(tmp_path / "whole", task=task)
    assert torch.equal(resumed, whole)
    assert curve == whole_curve
    assert len(steps) == 1 + round(curve[-1]["epoch"] * 7)  # only the killed step ran twice


def test_early_stopping_keeps_the_best_weights(tmp_path):
    scores, seen = iter([0.1, 0.5, 0.4, 0.3, 0.9]), []

    def validate(model):
        seen.append(model.encoder.repeat.bias.item())
        return next(scores)

    model = new_model()
    options = OPTIONS.model_copy(update={"patience": 2, "epochs": 50})
    curve = fit(model, new_task(validate=validate), options, locate(str(tmp_path / "run")))
    assert [point["score"] for point in curve] == [0.1, 0.5, 0.4, 0.3]
    assert model.encoder.repeat.bias.item() == seen[1] != seen[3]


def test_divergence_is_an_error(tmp_path):
    with pytest.raises(SidpathError, match="diverged"):
        trained(tmp_path / "run", OPTIONS.model_copy(update={"learning_rate": 1e30}))


@pytest.mark.parametrize(
    "change",
    [
        "width=32",
        "layers=1",
        "heads=2",
        "hidden=8",
        "max_history=2",
        "dropout=0",
        "input_dropout=0",
        "content_dropout=0",
        "id_dropout=0",
        "temperature=1",
        "negatives=1",
        "path_loss=2",
        "epochs=2",
        "learning_rate=0.1",
        "weight_decay=0",
        "average=0",
        "seed=1",
        "precision=bfloat16",
    ],
)
def test_each_option_changes_what_is_learnt(tmp_path, change):
    name, value = change.split("=")
    base = OPTIONS.model_dump() | {"epochs": 1}
    one, other = (TrainOptions.parse(values, "train") for values in (base, base | {name: value}))
    assert not torch.equal(trained(tmp_path / "a", one)[0], trained(tmp_path / "b", other)[0])


def test_few_items_give_few_results():
    history = Histories.of_lengths(np.arange(24), np.array([24]))
    found = decoder_of(new_model()).rank(history, 10, beam=1).item[0]
    assert sorted(found) == [-1] * 4 + list(range(24, 30))
    found = decoder_of(new_model(count=3)).rank(history.renumbered(np.zeros(24, int)), 10, True)
    assert sorted(found.item[0]) == [0, 1, 2]


@torch.no_grad()
def test_a_beam_as_wide_as_the_catalogue_ranks_like_scoring_every_item():
    model, histories = new_model(), WALKS[:5]
    decoder = decoder_of(model)
    queries, repeat = decoder.ask(histories)
    scores = queries[:, -1] @ model.item_vectors(torch.arange(30)).T
    row, item = histories.pairs()
    scores[row, item] += repeat[row]
    ranking = decoder.rank(histories, 30, include_seen=True)
    assert (ranking.item == scores.argsort(descending=True).numpy()).all()
    np.testing.assert_allclose(ranking.score, scores.sort(descending=True).values, atol=1e-4)


def test_an_empty_history_gets_what_is_trending():
    histories = Histories.of_lengths(np.array([4]), np.array([1, 0]))
    assert decoder_of(new_model()).rank(histories, 3, beam=1).item[1].tolist() == [29, 28, 27]


def test_novelty_lifts_a_new_item_and_no_other():
    def scores(novelty):
        decoder = decoder_of(new_model(OPTIONS.model_copy(update={"novelty": novelty})))
        new, codes = torch.tensor([30]), decoder.trie.codes(torch.tensor([0]))
        codes[0, -1] = 99
        decoder.place(new, codes, {"vector": decoder.nodes[-1:].clone()})
        decoder.trie.relist(new, torch.tensor([True]))
        ranking = decoder.rank(WALKS[:1], 31, include_seen=True)
        return ranking.score[0, ranking.item[0].argsort()]

    np.testing.assert_allclose(scores(2.0) - scores(0.0), [0] * 30 + [2], atol=1e-4)


def test_sizes_follow_the_log_unless_they_are_set():
    small, large = (TrainOptions().for_data(events, 1000) for events in (5000, 10**8))
    assert (small.width, small.batch_size, small.epochs) == (64, 78, 100)
    assert (large.width, large.batch_size, large.epochs) == (256, 2048, 2)
    assert TrainOptions(width=8, epochs=7).for_data(10**8, 1000).model_dump().items() >= {
        ("width", 8),
        ("epochs", 7),
    }


@given(
    lengths=st.lists(st.sampled_from([0, 1, 5, 2**19, 2**21]), max_size=12), size=st.integers(1, 5)
)
def test_batches_hold_each_history_once_and_few_long_ones(lengths, size):
    histories = Histories.of_lengths(np.empty(0), np.array(lengths, int))
    batches = list(histories.batches(size))
    assert sorted(row for rows in batches for row in rows) == list(range(len(lengths)))
    for held in (histories.lengths[rows] for rows in batches):
        assert len(held) == 1 or (len(held) <= size and held.sum() <= 2**20)
        assert held.all() or not held.any()
