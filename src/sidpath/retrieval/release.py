"""A loaded release: what `sidpath.load` returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import polars as pl

from sidpath.errors import InputError
from sidpath.release.store import Stored
from sidpath.retrieval.tasks import open_retriever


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
        parts = (stored.folder / part for part in ("model", "index", "items"))
        self.retriever = open_retriever(*parts, device=device)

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

    def search(self, query: str, k: int = 10) -> list[Result]:
        return _results(self._for("search").search([query], k))

    def _for(self, task: str) -> Any:
        if task != self.task:
            raise InputError(f"Release {self.id} was trained to {self.task}, not to {task}.")
        return self.retriever


def _results(table: pl.DataFrame) -> list[Result]:
    return [Result(**row) for row in table.drop("request").iter_rows(named=True)]
