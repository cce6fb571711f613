"""Searching by text."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from sidpath.data.clicks import normal_queries
from sidpath.data.requests import Requests
from sidpath.decoding.ranking import Ranking
from sidpath.decoding.search import SearchDecoder
from sidpath.errors import InputError
from sidpath.hardware import pick_device
from sidpath.models.saved_searcher import SavedSearcher
from sidpath.models.towers import Inputs
from sidpath.options import unknown
from sidpath.retrieval.retriever import Retriever, check_count
from sidpath.taxonomy.taxonomy import SEPARATOR, Taxonomy, path_key


class SearchRetriever(Retriever):
    def __init__(self, model: Path, index: Path, items: Path, device: str) -> None:
        super().__init__(model, index, items)
        self.saved = SavedSearcher.load(model, self.index.trie, pick_device(device))
        self.decoder = SearchDecoder(self.saved.model)
        self.categories = pl.Series(self.saved.names[-1])  # by third token
        self.taxonomy = Taxonomy(self.categories)

    def requests(
        self,
        queries: Iterable[str],
        histories: Iterable[Iterable[str]] | None,
        features: Iterable[Mapping[str, float]] | None,
    ) -> Requests:
        texts = list(queries)
        if isinstance(queries, str) or not all(isinstance(text, str) for text in texts):
            raise InputError("Each query is a text, and search_many takes a list of them.")
        spans = self.histories([()] * len(texts) if histories is None else histories)
        given = [{}] * len(texts) if features is None else list(features)
        if not len(texts) == len(spans) == len(given):
            raise InputError("Give one history and one set of features for each query, or none.")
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
        return Requests(pl.Series(texts, dtype=pl.String), spans, pl.DataFrame(numbers))

    def inputs(self, requests: Requests) -> Inputs:
        saved = self.saved
        requests = Requests(normal_queries(requests.queries), requests.histories, requests.features)
        return saved.features.requests(requests, saved.encoder, saved.item_texts)

    def search(
        self,
        requests: Requests,
        k: int,
        within: Sequence[str],
        exclude: Sequence[str],
        beam: int | None,
    ) -> pl.DataFrame:
        """A blank query has no results."""
        check_count("k", k)
        check_count("beam", 1 if beam is None else beam)
        allowed = None
        if within or exclude:
            allowed = (self._under(within) | (not within)) & ~self._under(exclude)
        asked = np.flatnonzero((normal_queries(requests.queries) != "").to_numpy())
        ranking = self.decoder.rank(self.inputs(requests[asked]), k, beam, categories=allowed)
        table = self.table(ranking)
        return table.with_columns(request=asked[table["request"].to_numpy()])

    def table(self, ranking: Ranking) -> pl.DataFrame:
        entries = self.index.trie.item_entry[ranking.item[ranking.item >= 0]]
        return (
            super()
            .table(ranking)
            .with_columns(category=self.categories.gather(self.index.codes(entries)[:, 2]))
        )

    def _under(self, paths: Sequence[str]) -> np.ndarray:
        """Marks the third tokens whose category is, or lies beneath, one of `paths`."""
        for path in paths:
            if self.taxonomy.find(path) is None:
                raise unknown("category", path, self.taxonomy.paths)
        prefixes = tuple(path_key(path) + SEPARATOR for path in paths)
        return np.array(
            [(name.casefold() + SEPARATOR).startswith(prefixes) for name in self.categories]
        )
