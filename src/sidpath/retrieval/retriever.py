"""What retrievers of both tasks have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from torch import Tensor

from sidpath import limits
from sidpath.data.histories import Histories
from sidpath.decoding.beam import Guide
from sidpath.decoding.ranking import Ranking
from sidpath.errors import InputError
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.patch import Patch
from sidpath.index.sid_index import sid_text
from sidpath.retrieval.categories import CategoryFilters
from sidpath.runtimes import Graph

SHOWN = ["item_id", "title", "categories"]


@dataclass(frozen=True)
class Wanted:
    """How many results a call wants, and what they may not be."""

    k: int
    beam: int | None = None
    within: Sequence[str] = ()
    outside: Sequence[str] = ()
    unwanted: Iterable[Iterable[str]] | None = None  # item ids, for each request

    def __post_init__(self) -> None:
        for name, value in {"k": self.k, "beam": 1 if self.beam is None else self.beam}.items():
            if not isinstance(value, Integral) or int(value) < 1:
                raise InputError(f"{name} must be a whole number of at least 1; got {value!r}.")


class Retriever:
    """Not safe for threads that call `apply` while others ask."""

    decoder: Any
    graphs: dict[str, Graph]

    def __init__(self, model: Path, catalogue: pl.DataFrame) -> None:
        self.folder = model
        self.ids, self.titles, self.categories = catalogue.select(SHOWN).rechunk().get_columns()

    @property
    def trie(self) -> DeviceTrie:
        return self.decoder.trie

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.ids.to_list(), range(len(self.ids)), strict=True))

    @cached_property
    def filters(self) -> CategoryFilters:
        return CategoryFilters(self.categories, self.trie)

    @torch.no_grad()
    def apply(self, patch: Patch) -> None:
        """Take in changes to the catalogue. New items get the next rows, and no other moves."""
        vars(self).pop("filters", None)
        if len(encoded := patch.encoded):
            rows = np.array(
                [self.rows.setdefault(item, len(self.rows)) for item in encoded["item_id"]]
            )
            old = rows < len(self.ids)
            for name, column in {
                "ids": "item_id",
                "titles": "title",
                "categories": "category",
            }.items():
                texts = getattr(self, name)
                if old.any() and name != "ids":
                    texts = texts.clone().scatter(rows[old], encoded[column].filter(old))
                setattr(self, name, pl.concat([texts, encoded[column].filter(~old)], rechunk=True))
            arrays = {c.name: self.tensor(c.to_numpy()) for c in encoded if c.dtype == pl.Array}
            self._place(self.tensor(rows), arrays.pop("codes").long(), arrays)
        if len(patch.listing):
            rows = self.rows_of(patch.listing["item_id"])
            listed = patch.listing["listed"].to_numpy()
            self.trie.relist(self.tensor(rows[rows >= 0]), self.tensor(listed[rows >= 0]))

    def _place(self, items: Tensor, codes: Tensor, arrays: dict[str, Tensor]) -> None:
        self.decoder.place(items, codes, arrays)

    def rows_of(self, ids: pl.Series) -> np.ndarray:
        """-1 for an unknown id."""
        return np.array([self.rows.get(item, -1) for item in ids], np.int64)

    def histories(self, histories: Iterable[Iterable[str]], count: int | None = None) -> Histories:
        """From lists of item ids. An unknown id is -1, for `known` to pass over."""
        items: list[int] = []
        ends, rows = [0], self.rows
        for history in histories:
            if isinstance(history, str | bytes) or not isinstance(history, Iterable):
                raise InputError(f"Expected a list of item ids; got {history!r}.")
            items += [rows.get(str(item), -1) for item in islice(history, limits.HISTORY + 1)]
            if len(items) - ends[-1] > limits.HISTORY:
                raise InputError(f"A history is longer than the limit of {limits.HISTORY:,} items.")
            ends.append(len(items))
        if count not in (None, len(ends) - 1):
            raise InputError(f"Expected {count} lists of item ids, one for each request.")
        return Histories.of_lengths(np.array(items), np.diff(ends))

    def limits(self, wanted: Wanted, requests: int) -> tuple[Histories | None, list[Guide]]:
        """What a decoder takes as `unwanted` and `guides`."""
        filtered, lists = wanted.within or wanted.outside, wanted.unwanted
        return (
            None if lists is None else self.histories(lists, requests).known(),
            [self.filters.guide(wanted.within, wanted.outside)] if filtered else [],
        )

    def table(self, ranking: Ranking) -> pl.DataFrame:
        """request, rank, item_id, score, sid and title of each result."""
        request, place = np.nonzero(ranking.item >= 0)
        items = ranking.item[request, place]
        at = pl.Series(items)
        return pl.DataFrame(
            [
                pl.Series("request", request),
                pl.Series("rank", place + 1),
                self.ids.gather(at),
                pl.Series("score", ranking.score[request, place]),
                sid_text(self.codes(items)),
                self.titles.gather(at),
            ]
        )

    def codes(self, items: np.ndarray) -> np.ndarray:
        return self.trie.codes(self.tensor(items)).cpu().numpy()

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self.decoder.device)
