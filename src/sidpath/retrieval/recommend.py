"""Recommending by item ids."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from sidpath.decoding.recommend import RecommendDecoder
from sidpath.hardware import pick_device
from sidpath.models.saved_recommender import load_recommender
from sidpath.retrieval.retriever import Retriever, check_count


class RecommendRetriever(Retriever):
    def __init__(self, model: Path, index: Path, items: Path, device: str) -> None:
        super().__init__(model, index, items)
        network, _ = load_recommender(model, self.index.trie)
        self.decoder = RecommendDecoder(network.to(pick_device(device)))

    def recommend(
        self, histories: Iterable[Iterable[str]], k: int, include_seen: bool, beam: int | None
    ) -> pl.DataFrame:
        check_count("k", k)
        check_count("beam", 1 if beam is None else beam)
        return self.table(self.decoder.rank(self.histories(histories), k, include_seen, beam))
