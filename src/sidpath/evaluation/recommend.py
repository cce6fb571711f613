"""Evaluating a recommender on the test events, against the whole catalogue."""

from typing import Any

import numpy as np
import polars as pl

from sidpath.data.histories import Histories
from sidpath.data.interactions import learnt_until
from sidpath.data.vectors import rows_of
from sidpath.decoding.ranking import Ranking
from sidpath.evaluation.metrics import Truth, metric_rows
from sidpath.evaluation.options import EvaluateOptions
from sidpath.evaluation.result import OURS, Evaluation
from sidpath.files import read_json
from sidpath.retrieval.recommend import RecommendRetriever

CUTOFFS = (5, 10)
MOST_EVENTS = 100_000
HEAD_SHARE = 0.8  # of the training events
SETTINGS = {False: "seen items left out", True: "seen items included"}
GATED = {False: "NDCG@10", True: "NDCG@10 with seen items"}


def evaluate(
    retriever: RecommendRetriever,
    items: pl.DataFrame,
    events: pl.DataFrame,
    options: EvaluateOptions,
) -> Evaluation:
    training = read_json(retriever.folder / "training.json")
    events = events.with_columns(learnt_until(training["learnt_until"]))
    listed = items["listed"].to_numpy()
    tested = (pl.col("split") == "test") & pl.lit(pl.Series(listed[events["item"].to_numpy()]))
    histories = Histories.before(events, tested).sample(options.sample or MOST_EVENTS)
    truth = Truth.single(histories.next_items())
    users = events["user"].to_numpy()[histories.end]

    learnt = events.select(pl.col("item").filter(pl.col("split") == "train"))["item"]
    counts = np.bincount(learnt.to_numpy(), minlength=len(listed))
    popular = (-counts).argsort(kind="stable")
    head = np.zeros(len(counts), bool)
    head[popular[: counts[popular].cumsum().searchsorted(HEAD_SHARE * counts.sum()) + 1]] = True
    slices = {
        "all": truth,
        "head": truth[head[truth.item]],
        "tail": truth[~head[truth.item]],
        "new items": truth[counts[truth.item] == 0],
    }
    notes = []
    if training["started_from"]:
        notes.append(
            f"Training carried on from model {training['started_from']}, so only events newer "
            "than that model were held out."
        )
    if training["repeats"]:
        again = histories.repeats()
        slices |= {"repeats": truth[again], "first-time items": truth[~again]}
        notes.append(
            f"Users come back to the same items: {again.sum():,} of {len(again):,} test events are "
            "repeats. So the headline figures include seen items; to serve repeats, ask for them."
        )

    rows = []
    scores = {
        "example": histories.end,
        "group": users,
        "timestamp": events["timestamp"].to_numpy()[histories.end],
    }
    for include_seen in (training["repeats"], not training["repeats"]):
        ours = retriever.decoder.rank(histories, 10, include_seen, options.beam)
        baseline = most_popular(popular[listed[popular]], histories, 10, include_seen)
        for system, ranking in ((OURS, ours), ("popularity", baseline)):
            rankings = dict.fromkeys(CUTOFFS, ranking)
            rows += metric_rows(system, SETTINGS[include_seen], rankings, slices, users)
            if training["repeats"] or not include_seen:
                scores[f"{system}/{GATED[include_seen]}"] = truth.ndcg(ranking, 10)
    shown = histories if len(histories) else Histories.per_user(events)
    return Evaluation(
        rows, _samples(retriever, shown.sample(8)), pl.DataFrame(scores), {}, {}, notes
    )


def score_release(
    retriever: RecommendRetriever, items: pl.DataFrame, events: pl.DataFrame, examples: np.ndarray
) -> dict[str, np.ndarray]:
    """The gate's metrics for a release, whose catalogue may be another, on some test examples."""
    histories = Histories.before(events, pl.int_range(pl.len()).is_in(examples))
    theirs = rows_of(items["item_id"], retriever.ids)
    truth, histories = Truth.single(theirs[histories.next_items()]), histories.renumbered(theirs)
    return {
        name: truth.ndcg(retriever.decoder.rank(histories, 10, seen), 10)
        for seen, name in GATED.items()
    }


def most_popular(order: np.ndarray, histories: Histories, k: int, include_seen: bool) -> Ranking:
    """The first k of `order` for each history."""
    ranking = Ranking.empty(len(histories), k)
    for rows in histories.batches(1024):
        part = histories[rows]
        top = order[: k + part.lengths.max()]
        wanted = np.ones((len(part), len(top)), bool)
        if not include_seen:
            row, item = part.pairs()
            place = rows_of(pl.Series(item), pl.Series(top))
            wanted[row[place >= 0], place[place >= 0]] = False
        rank = wanted.cumsum(1) - 1
        row, column = np.nonzero(wanted & (rank < k))
        ranking.item[rows[row], rank[row, column]] = top[column]
    return ranking


def _samples(retriever: RecommendRetriever, histories: Histories) -> list[dict[str, Any]]:
    results = retriever.table(retriever.decoder.rank(histories, 5))
    titles, recent = retriever.titles, histories.last(5)
    return [
        {
            "request": titles.gather(recent.items[start:end]).to_list(),
            "results": results.filter(request=number).to_dicts(),
        }
        for number, (start, end) in enumerate(zip(recent.start, recent.end, strict=True))
    ]
