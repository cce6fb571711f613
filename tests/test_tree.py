import os
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.metrics import silhouette_samples

from sidpath import AdaptiveSilhouetteTree
from sidpath.errors import InputError
from sidpath.tokenizers import milp
from sidpath.tokenizers.assignment import assign, assign_well, satisfies
from sidpath.tokenizers.branching import Rules, constrain
from sidpath.tokenizers.gram import Gram, euclidean, silhouette
from sidpath.tokenizers.options import Method, TreeOptions
from sidpath.tokenizers.points import Points


def blobs(n, centres=6, d=16, spread=0.3, seed=0):
    rng = np.random.default_rng(seed)
    labels = np.arange(n) % centres
    return rng.normal(size=(centres, d))[labels] + spread * rng.normal(size=(n, d)), labels


def distinct(codes):
    return len(np.unique(codes, axis=0))


@given(
    n=st.integers(1, 120),
    base=st.integers(2, 12),
    copies=st.integers(0, 60),
    leaf_size=st.sampled_from([0, 1, 6]),
    constraint=st.sampled_from(["none", "v1", "v2"]),
    rho=st.sampled_from([0, 0.02, 0.2, 0.5]),
    sample=st.sampled_from([16, 2000]),
    seed=st.integers(0, 99),
)
def test_sids_are_distinct_within_base_and_relaxations_are_reported(n, copies, seed, **options):
    vectors, _ = blobs(n, seed=seed)
    vectors[:copies] = vectors[0]
    mass = np.random.default_rng(seed).pareto(1, n).round()
    tree = AdaptiveSilhouetteTree(**options).fit(vectors, sample_weight=mass)
    codes = tree.labels_
    assert distinct(codes) == n
    assert codes.min() >= 0
    assert codes.max() < options["base"]

    reported = {node["prefix"] for node in tree.tokenizer_.about["relaxed"]}
    for level in range(codes.shape[1] - 1):
        for prefix in np.unique(codes[:, :level], axis=0):
            inside = (codes[:, :level] == prefix).all(1)
            if mass[inside].sum() and options["constraint"] != "none":
                least = np.bincount(codes[inside, level], mass[inside]).min() / mass[inside].sum()
                assert (least < options["rho"] - 1e-6) == ("-".join(map(str, prefix)) in reported)


@pytest.mark.parametrize("centres", [3, 7])
@pytest.mark.parametrize("sample", [100, 2000])
def test_silhouette_finds_the_number_of_clusters(centres, sample):
    vectors, truth = blobs(280, centres, spread=0.1)
    codes = AdaptiveSilhouetteTree(length=3, leaf_size=0, sample=sample).fit_predict(vectors)
    assert distinct(codes[:, :1]) == distinct(np.c_[codes[:, 0], truth]) == centres


def test_leaf_size_is_a_floor_on_branching():
    vectors, _ = blobs(600, 2)
    free, floored = (AdaptiveSilhouetteTree(length=2, leaf_size=size) for size in (0, 20))
    assert distinct(free.fit_predict(vectors)[:, :1]) < 10
    assert distinct(floored.fit_predict(vectors)[:, :1]) >= 30


def test_weighted_silhouette_matches_scikit_learn():
    vectors, labels = blobs(50, 4, spread=1)
    labels[0] = 4  # a singleton
    points = Points.of(vectors)
    weights = np.random.default_rng(0).random(50).astype(np.float32)
    expected = np.average(silhouette_samples(points.dense(), labels), weights=weights)
    score = silhouette(euclidean(Gram(points).dots), labels, weights, 5)
    assert score == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("constraint", ["v1", "v2"])
def test_the_constraint_feeds_a_light_cluster(constraint):
    vectors, truth = blobs(300, 3, spread=0.1)
    mass = np.where(truth == 0, 0.01, 1.0)
    shares = {}
    for name in ("none", constraint):
        tree = AdaptiveSilhouetteTree(length=2, leaf_size=0, constraint=name, rho=0.1)
        first = tree.fit_predict(vectors, sample_weight=mass)[:, 0]
        shares[name] = np.bincount(first, mass).min() / mass.sum()
    assert shares["none"] < 0.01
    assert shares[constraint] >= 0.1 - 1e-6


def test_assignment_moves_the_cheapest_items():
    cost = np.array([[0, 9], [0, 1], [0, 5], [9, 0]], np.float32)
    share = np.full(4, 0.25)
    assert assign(cost, np.ones(4, np.float32), share, 0.0, 4).tolist() == [0, 0, 0, 1]
    assert assign(cost, np.ones(4, np.float32), share, 0.0, 2).tolist() == [0, 1, 0, 1]
    assert assign(cost, np.ones(4, np.float32), share, 0.5, 4).tolist() == [0, 1, 0, 1]


@given(seed=st.integers(0, 999))
def test_v2_rounds_never_raise_the_weighted_distortion(seed):
    points = Points.of(blobs(80, spread=1, seed=seed)[0])
    mass = np.random.default_rng(seed).lognormal(size=80)
    start, objectives = points.distances_to(points[:4].dense()), []
    for rounds in range(1, 5):
        rules = Rules.of(mass, 80, TreeOptions(rho=0.15, rounds=rounds, solver="greedy"))
        labels = constrain(points, start, rules)
        if satisfies(labels, rules.share, rules.rho):
            own = points.distances(labels, rules.weights, 4)[np.arange(80), labels]
            objectives.append(own @ rules.weights)
    assert (np.diff(objectives) <= 1e-4).all()


def test_300_identical_vectors_among_1000():
    vectors, _ = blobs(1000)
    vectors[:300] = vectors[0]
    tree = AdaptiveSilhouetteTree(base=256).fit(vectors)
    assert distinct(tree.labels_) == 1000
    assert tree.labels_.max() < 256
    assert (tree.predict(vectors) == tree.labels_).all()


def test_one_item_with_most_of_the_mass_is_reported():
    mass = np.ones(1000)
    mass[7] = 9 * 999
    tree = AdaptiveSilhouetteTree().fit(blobs(1000)[0], sample_weight=mass)
    assert distinct(tree.labels_) == 1000
    assert tree.tokenizer_.about["relaxed"][0]["prefix"] == ""


def test_depth_grows_unless_it_is_fixed():
    vectors, _ = blobs(300)
    assert AdaptiveSilhouetteTree(base=4).fit_predict(vectors).shape[1] >= 5
    assert distinct(AdaptiveSilhouetteTree(base=4, length=4).fit_predict(vectors[:256])) == 256
    with pytest.raises(InputError, match="capacity of 256 items"):
        AdaptiveSilhouetteTree(base=4, length=4).fit(vectors)


def test_threads_do_not_change_sids_but_the_seed_does():
    vectors, _ = blobs(3000, spread=1)
    tree = AdaptiveSilhouetteTree(sample=300)
    one, two, eight = (clone(tree).set_params(threads=n).fit_predict(vectors) for n in (1, 2, 8))
    assert (one == two).all()
    assert (one == eight).all()
    assert (one != tree.set_params(seed=1).fit_predict(vectors)).any()


@pytest.mark.parametrize("batch", [1, 128])
def test_known_items_keep_their_sids_after_loading(tmp_path, batch):
    vectors, truth = blobs(256, 4)
    tree = AdaptiveSilhouetteTree(rho=0.15, leaf_size=0, length=3)
    tree.fit(vectors, sample_weight=np.where(truth == 0, 0.02, 1)).save(tmp_path)
    nearest, _ = tree.tokenizer_.tree.nearest(Points.of(vectors))
    assert (nearest != tree.tokenizer_.leaves).any(), "the constraint should have moved some"
    loaded = AdaptiveSilhouetteTree.load(tmp_path)
    codes = [loaded.predict(vectors[at : at + batch]) for at in range(0, 256, batch)]
    assert (np.concatenate(codes) == tree.labels_).all()
    assert (loaded.predict(vectors[:2] * 3, ids=[9, 4]) == tree.labels_[[9, 4]]).all()


def test_new_items_descend_to_their_twins_and_get_free_sids():
    vectors, _ = blobs(200, spread=0.1)
    tree = AdaptiveSilhouetteTree(constraint="none").fit(vectors)
    new = tree.predict(vectors[:50] + 1e-4)
    assert (new[:, :-1] == tree.labels_[:50, :-1]).all(1).mean() > 0.9
    assert distinct(np.r_[tree.labels_, new]) == 250


def test_new_items_overflow_to_other_leaves_until_the_tree_is_full():
    vectors, _ = blobs(40)
    tree = AdaptiveSilhouetteTree(base=8, length=2).fit(vectors)
    room = 8 * distinct(tree.labels_[:, :1]) - 40
    twins = vectors[:1] + np.random.default_rng(0).normal(0, 1e-3, (room + 1, 16))
    codes = np.r_[tree.labels_, tree.predict(twins[:room])]
    assert distinct(codes) == 40 + room
    assert codes.max() < 8
    with pytest.raises(InputError, match=f"room for {room} more"):
        tree.predict(twins)


def test_bad_vectors_and_weights_are_refused_by_row():
    vectors, _ = blobs(10)
    with pytest.raises(InputError, match="weight in row 0"):
        AdaptiveSilhouetteTree().fit(vectors, sample_weight=-np.ones(10))
    vectors[3, 2] = np.nan
    with pytest.raises(InputError, match="row 3"):
        AdaptiveSilhouetteTree().fit(vectors)


@given(n=st.integers(2, 80), length=st.integers(2, 7), seed=st.integers(0, 99))
def test_the_splits_gains_take_the_roots_variance_to_the_leaves_distortion(n, length, seed):
    vectors = Points.of(blobs(n, seed=seed)[0]).dense()
    fitted = AdaptiveSilhouetteTree(length=length, leaf_size=3).fit(vectors).tokenizer_
    means = np.stack([vectors[fitted.leaves == leaf].mean(0) for leaf in fitted.leaves])
    distortion = ((vectors - means) ** 2).sum(1).mean()
    assert fitted.codes.shape == (n, length)
    assert fitted.tree.distortion() == pytest.approx(distortion, abs=1e-5)
    assert vectors.var(0).sum() - fitted.tree.gains().sum() == pytest.approx(distortion, abs=1e-5)
    assert fitted.tree.gains().min() > -1e-6


def test_fixed_branching_and_the_balanced_tree():
    vectors, _ = blobs(90, 2)
    codes = AdaptiveSilhouetteTree(length=3, branching=3, constraint="none").fit_predict(vectors)
    assert [distinct(codes[:, :level]) for level in (1, 2)] == [3, 9]
    codes = AdaptiveSilhouetteTree(length=3, branching=3, method="balanced-tree").fit_predict(
        vectors
    )
    assert np.unique(codes[:, :2], axis=0, return_counts=True)[1].tolist() == [10] * 9


@pytest.mark.parametrize("method", get_args(Method))
def test_every_method_gives_distinct_sids_and_places_new_items(method):
    vectors, truth = blobs(130, spread=0.1)
    tree = AdaptiveSilhouetteTree(method=method, length=3, branching=8).fit(vectors[:120])
    assert distinct(tree.predict(vectors)) == 130
    pure = distinct(np.c_[tree.labels_[:, :2], truth[:120]]) / distinct(tree.labels_[:, :2])
    assert (pure < 1.4) == (method != "random")


def instance(seed, n=40, k=4):
    rng = np.random.default_rng(seed)
    points = Points.of(blobs(n, 3, spread=0.8, seed=seed)[0])
    mass = rng.lognormal(size=n)
    return points.distances_to(points[:k].dense() * np.float32(0.5)), mass / mass.sum()


@pytest.mark.parametrize("seed", range(5))
def test_the_fast_assignment_is_feasible_and_near_the_exact_one(seed):
    (distances, share), ones = instance(seed), np.ones(40, np.float32)
    exact = milp.solve(distances, share, 0.2, 16, 30, 0)
    fast = assign_well(distances, ones, share, 0.2, 16)
    for labels in (exact, fast):
        assert np.bincount(labels, share, 4).min() >= 0.2 - 1e-6
        assert np.bincount(labels).max() <= 16
    least, ours = (distances[np.arange(40), labels].sum() for labels in (exact, fast))
    assert least - 1e-4 <= ours <= least * 1.01
    assert milp.solve(distances, share, 0.3, 16, 30) is None


def test_a_solver_that_hangs_is_killed_and_the_split_is_still_feasible(tmp_path, monkeypatch):
    (solver := tmp_path / "cbc").write_text(
        f"#!/bin/sh\necho $$ > {tmp_path}/pid\nexec sleep 600\n"
    )
    solver.chmod(0o755)
    monkeypatch.setattr(milp, "solver_path", lambda: str(solver))
    monkeypatch.setattr(milp, "GRACE_SECONDS", 0.5)
    distances, share = instance(0)
    labels = Rules.of(share, 40, TreeOptions(rho=0.2, solver="paper", solver_seconds=0.1)).assign(
        distances
    )
    assert satisfies(labels, share, 0.2)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_vectors_held_by_torch_give_the_same_distances():
    points = Points.of(blobs(40_000, d=5)[0])
    held = replace(points, resident=torch.tensor(points.matrix))
    centres = points[:3].dense()
    np.testing.assert_allclose(held.distances_to(centres), points.distances_to(centres), atol=1e-5)


@pytest.mark.parametrize(
    "change",
    [
        "length=4",
        "base=8",
        "leaf_size=3",
        "branching=5",
        "constraint=v1",
        "rho=0.1",
        "solver=greedy",
        "rounds=1",
        "restarts=1",
        "patience=1",
        "sample=50",
        "iterations=1",
        "seed=1",
    ],
)
def test_each_option_changes_the_sids(change):
    (name, value), vectors = change.split("="), blobs(400, 30, spread=0.7)[0]
    mass = np.random.default_rng(0).lognormal(size=400)
    tree = AdaptiveSilhouetteTree(rho=0.04)
    before = tree.fit_predict(vectors, sample_weight=mass).tolist()
    assert (
        tree.set_params(**{name: value}).fit_predict(vectors, sample_weight=mass).tolist() != before
    )
