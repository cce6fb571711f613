"""Recommending by item ids."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from sidpath.data.histories import Histories
from sidpath.decoding.recommend import RecommendDecoder
from sidpath.errors import InputError
from sidpath.hardware import pick_device
from sidpath.models.saved import load_recommender
from sidpath.retrieval.retriever import Retriever, check_count


class RecommendRetriever(Retriever):
    def __init__(self, model: Path, index: Path, items: Path, device: str) -> None:
        super().__init__(model, index, items)
        network, _ = load_recommender(model, self.index.trie)
        self.decoder = RecommendDecoder(network.to(pick_device(device)))

    @cached_property
    def rows(self) -> dict[str, int]:
        return {item: row for row, item in enumerate(self.index.ids)}

    def recommend(
        self, histories: Iterable[Iterable[str]], k: int, include_seen: bool, beam: int | None
    ) -> pl.DataFrame:
        check_count("k", k)
        check_count("beam", 1 if beam is None else beam)
        items: list[int] = []
        lengths = []
        for history in histories:
            if isinstance(history, str | bytes) or not isinstance(history, Iterable):
                raise InputError(f"A history is a list of item ids; got {history!r}.")
            known = [self.rows[item] for item in map(str, history) if item in self.rows]
            items += known
            lengths.append(len(known))
        spans = Histories.of_lengths(np.array(items), np.array(lengths, np.int64))
        return self.table(self.decoder.rank(spans, k, include_seen, beam))
