"""What retrievers of both tasks have in common."""

from numbers import Integral
from pathlib import Path

import numpy as np
import polars as pl

from sidpath import artifacts
from sidpath.decoding.ranking import Ranking
from sidpath.errors import InputError
from sidpath.index.sid_index import SidIndex, sid_text


class Retriever:
    def __init__(self, model: Path, index: Path, items: Path) -> None:
        artifacts.require_built_from(model, index)
        self.index = SidIndex.load(index)
        self.items = pl.read_parquet(items / "items.parquet", columns=["title"], glob=False)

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
