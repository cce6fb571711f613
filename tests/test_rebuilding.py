import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_tree import blobs, distinct

from sidpath import AdaptiveSilhouetteTree
from sidpath.cli.main import main
from sidpath.errors import InputError
from sidpath.evaluation.tokenizers import mask_similarity
from sidpath.tokenizers.behaviour import blend
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.slots import lowest_free


def fit(tree, vectors, ids):
    return dict(zip(ids, map(tuple, tree.fit_predict(vectors[ids], ids=ids).tolist()), strict=True))


@given(st.lists(st.integers(0, 3)), st.lists(st.tuples(st.integers(-1, 4), st.integers(0, 6))))
def test_newcomers_get_the_lowest_free_tokens(groups, taken):
    used, expected = set(taken), []
    for group in groups:
        expected.append(next(token for token in range(999) if (group, token) not in used))
        used.add((group, expected[-1]))
    assert (
        lowest_free(np.array(groups, int), *np.array(taken, int).reshape(-1, 2).T).tolist()
        == expected
    )


@given(
    seed=st.integers(0, 999),
    length=st.integers(2, 4),
    turnover=st.integers(0, 40),
    arrivals=st.integers(0, 60),
)
def test_a_rebuild_keeps_sids_distinct_and_hands_on_no_freed_one(seed, length, turnover, arrivals):
    vectors, rng = blobs(260, seed=seed)[0], np.random.default_rng(seed)
    tree = AdaptiveSilhouetteTree(length=length, base=48, warm_start=True)
    live = list(range(100))
    owners = {sid: item for item, sid in fit(tree, vectors, live).items()}
    for start in (100, 180):
        live = [*rng.permutation(live)[turnover:].tolist(), *range(start, start + arrivals)]
        sids = fit(tree, vectors, live)
        assert distinct(tree.labels_) == len(live)
        assert tree.labels_.max() < 48
        assert all(owners.setdefault(sid, item) == item for item, sid in sids.items())


def test_an_unchanged_catalogue_moves_nothing_and_turnover_moves_little():
    vectors = blobs(1500, 40, spread=0.5)[0]
    tree = AdaptiveSilhouetteTree(warm_start=True)
    before = fit(tree, vectors, list(range(1000)))
    assert fit(tree, vectors, list(range(1000))[::-1]) == before
    for step in range(1, 11):
        after = fit(tree, vectors, list(range(50 * step, 1000 + 50 * step)))
        assert (
            np.mean([after[item] == before[item] for item in after.keys() & before.keys()]) >= 0.95
        )
        before = after
    fresh = AdaptiveSilhouetteTree().fit(vectors[500:])
    assert tree.tokenizer_.tree.distortion() < 1.05 * fresh.tokenizer_.tree.distortion()
    with pytest.raises(InputError, match="length is 3"):
        tree.set_params(length=4).fit(vectors)


def test_a_replaced_vector_moves_its_item_and_a_slightly_changed_one_does_not():
    rng = np.random.default_rng(0)
    tree = AdaptiveSilhouetteTree(warm_start=True, most_moved=0)
    before = tree.fit_predict(vectors := rng.normal(size=(400, 64)))
    vectors = np.r_[rng.normal(size=(20, 64)), vectors[20:] + rng.normal(0, 0.01, (380, 64))]
    moved = (tree.fit_predict(vectors) != before).any(1)
    assert moved[:20].mean() > 0.8
    assert moved[20:].mean() < 0.02


def test_a_new_kind_of_item_gets_its_own_branch_and_a_withered_one_merges():
    vectors, kind = blobs(1200, 6, spread=0.1)
    tree = AdaptiveSilhouetteTree(length=3, leaf_size=8, warm_start=True)
    old = np.flatnonzero(kind < 5)[:200].tolist()
    before = fit(tree, vectors, old)
    withered = [item for item in old if before[item][0] == before[0][0]]
    live = [item for item in old if item not in withered[2:]] + np.flatnonzero(kind == 5).tolist()
    after = fit(tree, vectors, live)
    assert after[0][0] != before[0][0]
    branches = [sid[0] for item, sid in after.items() if kind[item] == 5]
    assert np.mean([branch not in {sid[0] for sid in before.values()} for branch in branches]) > 0.7
    assert np.unique(tree.labels_[:, :-1], axis=0, return_counts=True)[1].max() < 60


def test_behaviour_draws_together_what_users_take_together():
    events = pl.DataFrame({"user": np.arange(40).repeat(2), "item": [0, 1, 2, 3] * 20})
    blended = blend(np.eye(5, dtype=np.float32), events, 1)
    assert blended[0] @ blended[1] > 0.5 > blended[1] @ blended[2]
    assert (blended[4] == np.eye(5)[4]).all()


def test_mask_similarity_equals_visiting_every_pair():
    codes = np.random.default_rng(0).integers(3, size=(40, 3))
    vectors = Points.of(blobs(40)[0]).dense()
    pairs = {}
    for i, j in zip(*np.triu_indices(40, 1), strict=True):
        for mask in ("any pair", "".join(map(str, 1 * (codes[i] == codes[j])))):
            pairs.setdefault(mask, []).append(vectors[i] @ vectors[j])
    found = {
        row["mask"]: (row["pairs"], row["mean cosine"]) for row in mask_similarity(codes, vectors)
    }
    assert found == {
        mask: pytest.approx((len(x), np.mean(x)), abs=1e-5) for mask, x in pairs.items()
    }


def test_diagnose_reads_another_systems_sids(tmp_path, capsys):
    np.save(tmp_path / "x.npy", [[1, 0], [1, 0], [0, 1]])
    (tmp_path / "sids.csv").write_text("item_id,sid\n0,<a_1><b_1>\n1,<a_1><b_2>\n2,<a_2><b_2>\n")
    files = {"sids": "sids.csv", "embeddings": "x.npy", "out": "m.html"}
    assert main(["diagnose", *(f"--{flag}={tmp_path / name}" for flag, name in files.items())]) == 0
    rows = [line.replace("|", "").split() for line in capsys.readouterr().out.splitlines()[3:6]]
    assert rows == [["10", "1", "1.0000"], ["01", "1", "0.0000"], ["00", "1", "0.0000"]]
    assert (tmp_path / "m.html").read_text().count("<rect") == 4


def table_of(output):
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")] for line in output.splitlines() if "|" in line
    )
    return {row[1]: dict(zip(header, row, strict=True)) for row in rows}


def test_compare_and_sweep(shop, tmp_path, capsys):
    out = f"--out={tmp_path}/plots.html"
    assert (
        main(["compare", f"--embeddings={shop}/items.parquet", out, "--methods", "ast", "random"])
        == 0
    )
    rows = table_of(capsys.readouterr().out)
    assert float(rows["ast"]["distortion"]) < float(rows["random"]["distortion"]) / 2

    tables = [f"--{name}={shop}/{name}.parquet" for name in ("items", "interactions")]
    quick = [
        f"--set={option}"
        for option in ("embed.vector_column=vector", "train.epochs=1", "build-tree.behaviour=1")
    ]
    assert main(["sweep", *tables, *quick, out, "--rhos", "0.01", "--lengths", "2", "4"]) == 0
    rows = table_of(capsys.readouterr().out)
    assert [row["prefixes"].count("/") for row in rows.values()] == [0, 2]
    assert all(float(row["test Recall@10"]) > 0 for row in rows.values())
    assert "valid NDCG@10" in (tmp_path / "plots.html").read_text()
