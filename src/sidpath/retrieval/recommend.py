"""Recommending by item ids."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.torch import load_file

from sidpath.data.histories import Histories
from sidpath.decoding.histories import HistoryDecoder
from sidpath.decoding.recommend import RecommendDecoder
from sidpath.decoding.t5 import T5Decoder
from sidpath.errors import InputError
from sidpath.hardware import pick_device
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.sid_index import SidIndex
from sidpath.index.tables import roomy
from sidpath.models.saved_recommender import load_encoder, load_options
from sidpath.retrieval.retriever import Retriever, Wanted

Numbers = Iterable[Iterable[float] | None] | None  # for each history, one for each of its events


class RecommendRetriever(Retriever):
    decoder: HistoryDecoder

    def __init__(self, model: Path, index: SidIndex, catalogue: pl.DataFrame, device: str) -> None:
        super().__init__(model, catalogue)
        place, options = pick_device(device), load_options(model)
        trie = DeviceTrie(index.trie).to(place)
        if options.generator == "t5":
            weights = load_file(model / "weights.safetensors", str(place))
            self.decoder = T5Decoder(weights, trie, weights.pop("trending"), options)
        else:
            encoder, nodes, marks, trending = load_encoder(model, trie.length)
            nodes = roomy(nodes.to(place))
            self.decoder = RecommendDecoder(
                encoder.to(place), nodes, marks, trie, trending, options
            )
        self.graphs = self.decoder.graphs

    def recommend(
        self,
        histories: Iterable[Iterable[str]],
        timestamps: Numbers,
        weights: Numbers,
        include_seen: bool,
        wanted: Wanted,
    ) -> pl.DataFrame:
        spans = self.histories(histories)
        spans = replace(
            spans,
            times=_beside(spans, timestamps, "timestamp"),
            weights=_beside(spans, weights, "weight"),
        )
        limits = self.limits(wanted, len(spans))
        return self.table(
            self.decoder.rank(spans.known(), wanted.k, include_seen, wanted.beam, *limits)
        )


def _beside(histories: Histories, numbers: Numbers, name: str) -> np.ndarray | None:
    if numbers is None:
        return None
    values = np.full(len(histories.items), np.nan)
    try:
        for start, end, given in zip(histories.start, histories.end, numbers, strict=True):
            if given is not None:
                values[start:end] = np.array(list(given), np.float64).reshape(end - start)
    except (ValueError, TypeError):
        raise InputError(f"Give one {name}, as a number, for each item of a history.") from None
    return values
