"""What retrievers of both tasks have in common."""

from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from pathlib import Path

import numpy as np
import polars as pl

from sidpath import artifacts
from sidpath.data.histories import Histories
from sidpath.decoding.ranking import Ranking
from sidpath.errors import InputError
from sidpath.index.sid_index import SidIndex, sid_text


class Retriever:
    def __init__(self, model: Path, index: Path, items: Path) -> None:
        artifacts.require_built_from(model, index)
        self.index = SidIndex.load(index)
        self.items = pl.read_parquet(items / "items.parquet", columns=["title"], glob=False)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {item: row for row, item in enumerate(self.index.ids)}

    def histories(self, histories: Iterable[Iterable[str]]) -> Histories:
        """From lists of item ids. Unknown ids are passed over."""
        items: list[int] = []
        lengths = []
        for history in histories:
            if isinstance(history, str | bytes) or not isinstance(history, Iterable):
                raise InputError(f"A history is a list of item ids; got {history!r}.")
            known = [self.rows[item] for item in map(str, history) if item in self.rows]
            items += known
            lengths.append(len(known))
        return Histories.of_lengths(np.array(items), np.array(lengths, np.int64))

    def table(self, ranking: Ranking) -> pl.DataFrame:
        """request, rank, item_id, score, sid and title of each result."""
        request, place = np.nonzero(ranking.item >= 0)
        items = ranking.item[request, place]
        return pl.DataFrame(
            {
                "request": request,
                "rank": place + 1,
                "item_id": self.index.ids.gather(items),
                "score": ranking.score[request, place],
                "sid": sid_text(self.index.codes(self.index.trie.item_entry[items])),
                "title": self.items["title"].gather(items),
            }
        )


def check_count(name: str, value: object) -> None:
    if not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number of at least 1; got {value!r}.")
