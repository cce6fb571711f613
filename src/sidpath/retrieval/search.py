"""Searching by text."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import polars as pl
import torch
from torch import Tensor

from sidpath import limits
from sidpath.data.clicks import normal_queries
from sidpath.data.requests import Requests
from sidpath.decoding.ranking import Ranking
from sidpath.decoding.search import SearchDecoder
from sidpath.embedding.query_encoder import QueryEncoder
from sidpath.errors import InputError
from sidpath.hardware import pick_device
from sidpath.index.patch import Patch
from sidpath.index.sid_index import SidIndex
from sidpath.index.tables import grown
from sidpath.models.saved_searcher import SavedSearcher
from sidpath.models.towers import Inputs
from sidpath.options import unknown
from sidpath.retrieval.retriever import Retriever, Wanted


class SearchRetriever(Retriever):
    decoder: SearchDecoder

    def __init__(self, model: Path, index: SidIndex, catalogue: pl.DataFrame, device: str) -> None:
        super().__init__(model, catalogue)
        place = pick_device(device)
        self.saved = saved = SavedSearcher.load(model, index.trie, place)
        self.decoder, self.encoder = SearchDecoder(saved.model), QueryEncoder(saved.encoder, place)
        self.graphs = {"text-encoder": self.encoder.graph, **self.decoder.graphs}
        self.item_texts = saved.item_texts
        self.categories = pl.Series("category", saved.names[-1]).gather(index.codes()[:, 2])

    def requests(
        self,
        queries: Iterable[str],
        histories: Iterable[Iterable[str]] | None,
        features: Iterable[Mapping[str, float]] | None,
    ) -> Requests:
        texts = list(queries)
        if isinstance(queries, str) or not all(isinstance(text, str) for text in texts):
            raise InputError("Each query is a text, and search_many takes a list of them.")
        if max(map(len, texts), default=0) > limits.TEXT:
            raise InputError(f"A query is longer than the limit of {limits.TEXT:,} characters.")
        spans = self.histories([()] * len(texts) if histories is None else histories, len(texts))
        given = [{}] * len(texts) if features is None else list(features)
        if len(given) != len(texts):
            raise InputError("Give one set of features for each query, or none.")
        known = self.saved.features.columns.query_numbers
        for name in {name for row in given for name in row} - known.keys():
            raise unknown("feature", name, known)
        try:
            numbers = {
                n: pl.Series([row.get(n) for row in given], strict=False).cast(pl.Float64)
                for n in known
            }
        except pl.exceptions.PolarsError:
            raise InputError("Each feature is a number.") from None
        return Requests(
            normal_queries(pl.Series(texts, dtype=pl.String)), spans.known(), pl.DataFrame(numbers)
        )

    def inputs(self, requests: Requests) -> Inputs:
        return self.saved.features.requests(requests, self.encoder, self.item_texts)

    def search(self, requests: Requests, wanted: Wanted) -> pl.DataFrame:
        """A blank query has no results."""
        unwanted, guides = self.limits(wanted, len(requests))
        asked = np.flatnonzero(list(map(bool, requests.queries)))
        inputs = self.inputs(requests[asked])
        found = self.decoder.rank(
            inputs, wanted.k, wanted.beam, None, unwanted and unwanted[asked], guides
        )
        ranking = Ranking.empty(len(requests), found.item.shape[1])
        ranking.item[asked], ranking.score[asked] = found.item, found.score
        return self.table(ranking)

    def table(self, ranking: Ranking) -> pl.DataFrame:
        return (
            super().table(ranking).hstack([self.categories.gather(ranking.item[ranking.item >= 0])])
        )

    @torch.no_grad()
    def apply(self, patch: Patch) -> None:
        if len(words := patch.words):
            self.saved.features.lexicon.add(words)
            terms, start, rarity = (
                self.tensor(words[n].to_numpy()) for n in ("term", "start", "rarity")
            )
            self.decoder.add_words(terms.long(), start, rarity)
        super().apply(patch)

    def _place(self, items: Tensor, codes: Tensor, arrays: dict[str, Tensor]) -> None:
        super()._place(items, codes, arrays)
        if "text" in arrays:
            self.item_texts = grown(self.item_texts, len(self.ids))
            self.item_texts[items.cpu()] = arrays["text"].cpu()
