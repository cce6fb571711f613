"""A loaded release: what `sidpath.load` returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from sidpath.errors import InputError
from sidpath.release.store import Stored
from sidpath.retrieval.tasks import open_release


@dataclass(frozen=True)
class Result:
    rank: int
    item_id: str
    score: float
    sid: str
    title: str
    category: str | None = None


class Release:
    def __init__(self, stored: Stored, device: str = "auto") -> None:
        self.id = stored.entry.id
        self.task: str = stored.config["task"]
        self.metrics: dict[str, float] = stored.entry.summary["metrics"]
        self.retriever = open_release(stored.folder, device)

    def __repr__(self) -> str:
        return f"<sidpath release {self.id}: {self.task}, {len(self.retriever.items):,} items>"

    def ids(self) -> pl.DataFrame:
        """item_id and sid of each item that can be returned."""
        return self.retriever.index.table()

    def recommend(
        self,
        history: Iterable[str],
        k: int = 10,
        include_seen: bool = False,
        beam: int | None = None,
    ) -> list[Result]:
        """The k best items after a history of item ids, oldest first.

        Unknown ids are passed over; a history with no known id gets the most popular items.
        """
        return _results(self.recommend_many([history], k, include_seen, beam))

    def recommend_many(
        self,
        histories: Iterable[Iterable[str]],
        k: int = 10,
        include_seen: bool = False,
        beam: int | None = None,
    ) -> pl.DataFrame:
        """A row per result. `request` is the position of its history."""
        return self._for("recommend").recommend(histories, k, include_seen, beam)

    def search(
        self,
        query: str,
        k: int = 10,
        category: str | Sequence[str] = (),
        exclude: str | Sequence[str] = (),
        history: Iterable[str] = (),
        features: Mapping[str, float] | None = None,
        beam: int | None = None,
    ) -> list[Result]:
        """The k best items for a query, within any `category` and outside any to `exclude`.

        `history` holds the user's earlier clicks, oldest first, and `features` the numeric
        columns of the clicks table. A model trained without them does not read them.
        """
        return _results(
            self.search_many([query], k, category, exclude, [history], [features or {}], beam)
        )

    def search_many(
        self,
        queries: Iterable[str],
        k: int = 10,
        category: str | Sequence[str] = (),
        exclude: str | Sequence[str] = (),
        histories: Iterable[Iterable[str]] | None = None,
        features: Iterable[Mapping[str, float]] | None = None,
        beam: int | None = None,
    ) -> pl.DataFrame:
        """A row per result. `request` is the position of its query."""
        retriever = self._for("search")
        within, outside = (
            [paths] if isinstance(paths, str) else paths for paths in (category, exclude)
        )
        return retriever.search(
            retriever.requests(queries, histories, features), k, within, outside, beam
        )

    def _for(self, task: str) -> Any:
        if task != self.task:
            raise InputError(f"Release {self.id} was trained to {self.task}, not to {task}.")
        return self.retriever


def _results(table: pl.DataFrame) -> list[Result]:
    return [Result(**row) for row in table.drop("request").iter_rows(named=True)]
