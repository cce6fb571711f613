"""Evaluating a searcher on the test queries, beside BM25 and exhaustive dense search."""

from dataclasses import replace
from typing import Any

import bm25s
import numpy as np
import polars as pl
import torch

from sidpath.data.items import item_texts
from sidpath.data.requests import Judged
from sidpath.data.vectors import rows_of
from sidpath.decoding.ranking import Ranking
from sidpath.embedding.lexicon import stemmer
from sidpath.evaluation.codebook import collisions, use_per_level
from sidpath.evaluation.metrics import Truth, metric_rows
from sidpath.evaluation.options import EvaluateOptions
from sidpath.evaluation.result import OURS, Evaluation
from sidpath.models.searcher import flat
from sidpath.models.towers import Inputs
from sidpath.retrieval.retriever import Wanted
from sidpath.retrieval.search import SearchRetriever

CUTOFFS = (10, 200, 300)
MOST_REQUESTS = 5000
FREQUENCIES = {"rare queries": (1, 2), "middling queries": (3, 9), "frequent queries": (10, np.inf)}
BM25_WORD = r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W\u3040-\u30ff\u4e00-\u9fff]{2,}"


def evaluate(
    retriever: SearchRetriever, items: pl.DataFrame, clicks: pl.DataFrame, options: EvaluateOptions
) -> Evaluation:
    listed, decoder, k = items["listed"].to_numpy(), retriever.decoder, max(CUTOFFS)
    judged, examples = _tested(clicks, listed).sample(options.sample or MOST_REQUESTS)
    truth, inputs = Truth.of(judged), retriever.inputs(judged.requests)
    queries = judged.requests.queries
    counts = np.bincount(clicks.filter(split="train")["item"].to_numpy(), minlength=len(listed))
    popular = (-counts).argsort(kind="stable")
    popular = np.tile(popular[listed[popular]][:k], (len(judged), 1))
    others = {
        (OURS, "path probability alone"): decoder.rank(inputs, k, k, "path"),
        ("dense", "same towers, exhaustive"): _exhaustive(retriever, inputs, k),
        ("BM25", "stemmed"): _bm25(item_texts(items), queries, listed, k, decoder.options.language),
        ("popularity", ""): Ranking(popular, np.zeros(popular.shape)),
    }

    systems = {(OURS, "as published"): _published(retriever, inputs, options.beam)}
    systems |= {name: dict.fromkeys(CUTOFFS, ranking) for name, ranking in others.items()}
    frequency = queries.replace_strict(*clicks["query"].value_counts()).to_numpy()[truth.request]
    slices = {
        "all": truth,
        **{
            name: truth[(frequency >= low) & (frequency <= high)]
            for name, (low, high) in FREQUENCIES.items()
        },
        "items seen in training": truth[counts[truth.item] > 0],
        "unseen items": truth[counts[truth.item] == 0],
    }
    groups = queries.rank("dense").to_numpy()
    rows = []
    scores = {"example": examples, "group": groups, "timestamp": judged.timestamps}
    for (system, setting), rankings in systems.items():
        rows += metric_rows(system, setting, rankings, slices, groups)
        scores = {
            f"{system}/{name}": value for name, value in _gated(truth, rankings).items()
        } | scores

    codes = retriever.codes(np.arange(len(listed)))
    crowding = collisions(codes)
    use = use_per_level(codes, retriever.saved.model.shapes.codes)
    health = {
        "codebook_collision_rate": float(crowding["collision rate"]),
        "codebook_items_per_sid": len(codes) / float(crowding["SIDs"]),
        "codebook_least_use": min(level["in use"] for level in use[3:]),
    }
    tables: dict[str, list[dict[str, Any]]] = {
        "Codebook health": [crowding],
        "Use of each level": use,
        "Relevant items that the beam loses": _losses(retriever, inputs, truth, options),
    }
    shown = judged if len(judged) else Judged.of(clicks.head(1000), clicks)
    table = pl.DataFrame(scores).with_columns(pl.col("timestamp").fill_nan(None))
    return Evaluation(rows, _samples(retriever, shown.sample(8)[0]), table, tables, health, [])


def score_release(
    retriever: SearchRetriever, items: pl.DataFrame, clicks: pl.DataFrame, examples: np.ndarray
) -> dict[str, np.ndarray]:
    """The gate's metrics for a release, whose catalogue may be another, on some test requests."""
    judged = _tested(clicks, items["listed"].to_numpy())[examples]
    theirs, truth = rows_of(items["item_id"], retriever.ids), Truth.of(judged)
    requests = replace(judged.requests, histories=judged.requests.histories.renumbered(theirs))
    rankings = _published(retriever, retriever.inputs(requests), None)
    return _gated(replace(truth, item=theirs[truth.item]), rankings)


def _published(retriever: SearchRetriever, inputs: Inputs, beam: int | None) -> dict[int, Ranking]:
    """A call for ten results has a narrower beam, so it is measured apart."""
    few, many = (retriever.decoder.rank(inputs, k, beam) for k in (10, max(CUTOFFS)))
    return dict.fromkeys(CUTOFFS, many) | {10: few}


def _tested(clicks: pl.DataFrame, listed: np.ndarray) -> Judged:
    return Judged.of(clicks.filter(listed[clicks["item"].to_numpy()], split="test"), clicks)


def _gated(truth: Truth, rankings: dict[int, Ranking]) -> dict[str, np.ndarray]:
    return {"NDCG@10": truth.ndcg(rankings[10], 10), "Recall@200": truth.recall(rankings[200], 200)}


@torch.no_grad()
def _exhaustive(retriever: SearchRetriever, inputs: Inputs, k: int) -> Ranking:
    model, decoder = retriever.saved.model, retriever.decoder
    ranking = Ranking.empty(len(inputs), min(k, int(model.trie.listed.sum())))
    for start in range(0, len(inputs), 128):
        rows = torch.arange(start, min(start + 128, len(inputs)))
        scores = (
            flat(model.query_tower(inputs[rows].to(decoder.device), model.words)) @ decoder.items.T
        )
        best = scores.masked_fill_(~model.trie.listed, -2).topk(ranking.item.shape[1])
        ranking.item[rows.numpy()] = best.indices.cpu().numpy()
    return ranking


def _bm25(
    texts: pl.Series, queries: pl.Series, listed: np.ndarray, k: int, language: str
) -> Ranking:
    rows, stem = np.flatnonzero(listed), stemmer(language)
    documents, asked = (
        bm25s.tokenize(
            side.to_list(),
            token_pattern=BM25_WORD,
            stopwords="en" if language == "english" else None,
            stemmer=lambda words: list(map(stem, words)),
            return_ids=False,
            show_progress=False,
        )
        for side in (texts.gather(rows), queries)
    )
    if not (any(documents) and any(asked)):
        return Ranking.empty(len(queries), k)
    index = bm25s.BM25()
    index.index(documents, show_progress=False)
    found, scores = index.retrieve(asked, k=min(k, len(rows)), show_progress=False)
    return Ranking(rows[found], scores)


def _losses(
    retriever: SearchRetriever, inputs: Inputs, truth: Truth, options: EvaluateOptions
) -> list[dict[str, Any]]:
    """What a wrong category costs: relevant items under a category that the beam left behind."""
    if not len(truth.item):
        return []
    decoder, nodes = retriever.decoder, retriever.trie.path.cpu().numpy()
    beam = max(options.beam or decoder.options.beam, max(CUTOFFS))
    paths = nodes[truth.item]
    reached = np.zeros(paths.shape, bool)
    for rows, hits, _ in decoder.propose(inputs, beam, decoder.options.order):
        request = rows.numpy()[hits.request.cpu().numpy(), None]
        kept = request << 32 | nodes[hits.item.cpu().numpy()]
        here = (truth.request >= int(rows[0])) & (truth.request <= int(rows[-1]))
        reached[here] = np.isin(truth.request[here, None] << 32 | paths[here], kept)
    lost = 1 - reached.mean(0)
    return [{"with their whole category": float(lost[2]), "within it": float(lost[-1] - lost[2])}]


def _samples(retriever: SearchRetriever, judged: Judged) -> list[dict[str, Any]]:
    results = retriever.search(judged.requests, Wanted(4))
    return [
        {"request": [query], "results": results.filter(request=number).to_dicts()}
        for number, query in enumerate(judged.requests.queries)
    ]
