import numpy as np
import polars as pl
import pytest

from sidpath.data.histories import Histories
from sidpath.decoding.ranking import Ranking
from sidpath.evaluation.gate import compare
from sidpath.evaluation.metrics import Truth, interval
from sidpath.evaluation.options import GateOptions
from sidpath.evaluation.recommend import most_popular


def test_metrics_worked_out_by_hand():
    ranking = Ranking(np.array([[5, 6, 7], [1, -1, -1]]), np.zeros((2, 3)))
    truth = Truth(np.array([0, 0, 0, 1]), np.array([5, 7, 9, -1]), 2)
    assert truth.recall(ranking, 1).tolist() == [1 / 3, 0]
    assert truth.recall(ranking, 3).tolist() == [2 / 3, 0]
    assert truth.ndcg(ranking, 1).tolist() == [1, 0]
    assert truth.ndcg(ranking, 10)[0] == pytest.approx(1.5 / (1.5 + 1 / np.log2(3)))


def test_copies_within_a_group_do_not_narrow_the_interval():
    values = np.array([0.0, 1, 1, 0, 1])
    expected = (0.6, 1.96 * values.std(ddof=1) / 5**0.5)
    assert interval(values, np.arange(5)) == pytest.approx(expected)
    assert interval(values.repeat(9), np.arange(5).repeat(9)) == pytest.approx(expected)


def test_popularity_leaves_out_seen_items():
    order = np.array([3, 1, 0, 2])
    histories = Histories.of_lengths(np.array([1, 3, 1, 0]), np.array([1, 3]))
    assert most_popular(order, histories, 2, False).item.tolist() == [[3, 0], [2, -1]]
    assert most_popular(order, histories, 2, True).item.tolist() == [[3, 1], [3, 1]]


@pytest.mark.parametrize(
    ("loss", "noise", "count", "clearly", "options", "passed", "words"),
    [
        (0.001, 0, 300, False, {}, False, "Worse"),
        (-0.001, 0, 300, False, {}, True, "Not worse"),
        (0.01, 0, 300, True, {}, True, "Not clearly worse"),
        (0.01, 0, 300, True, {"tolerance": 0.01}, False, "Clearly worse"),
        (0.04, 0.45, 300, True, {}, True, "Not clearly worse"),
        (0.4, 0, 100, True, {}, True, "Too little data"),
        (0.4, 0, 100, True, {"least_examples": 50}, False, "Clearly worse"),
    ],
)
def test_gate(loss, noise, count, clearly, options, passed, words):
    theirs = np.full(count, 0.5)
    ours = theirs - loss + noise * (-1) ** np.arange(count)
    scores = pl.DataFrame({"sidpath/NDCG": ours, "it/NDCG": theirs, "group": range(count)})
    check = compare(scores, "it", GateOptions(**options), clearly)
    assert check.passed == passed
    assert check.reason.startswith(words)
