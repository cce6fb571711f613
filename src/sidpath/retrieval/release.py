"""A loaded release: what `sidpath.load` returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import polars as pl

from sidpath.errors import InputError
from sidpath.index.sid_index import sid_text
from sidpath.options import unknown
from sidpath.release.store import Stored
from sidpath.retrieval.retriever import Wanted
from sidpath.retrieval.tasks import open_contents
from sidpath.runtimes import Runtime, choose_runtimes

Paths = str | Sequence[str]


@dataclass(frozen=True)
class Result:
    rank: int
    item_id: str
    score: float
    sid: str
    title: str
    category: str | None = None


class Release:
    def __init__(self, stored: Stored, device: str = "auto", runtime: Runtime = "onnx") -> None:
        if runtime not in get_args(Runtime):
            raise unknown("runtime", runtime, get_args(Runtime))
        self.id = stored.entry.id
        self.task: str = stored.config["task"]
        self.metrics: dict[str, float] = stored.entry.summary["metrics"]
        self.retriever = retriever = open_contents(stored.contents, device)
        choose_runtimes(retriever.graphs, retriever.folder, runtime, retriever.decoder.device)

    def __repr__(self) -> str:
        return f"<sidpath release {self.id}: {self.task}, {self.items:,} items>"

    @property
    def items(self) -> int:
        """How many can be returned."""
        return int(self.retriever.trie.listed.sum())

    def ids(self) -> pl.DataFrame:
        """item_id and sid of each item that can be returned."""
        rows = self.retriever.trie.listed.nonzero()[:, 0].cpu().numpy()
        table = pl.DataFrame(
            [self.retriever.ids.gather(rows), sid_text(self.retriever.codes(rows))]
        )
        return table.sort("item_id")

    def recommend(
        self,
        history: Iterable[str],
        k: int = 10,
        include_seen: bool = False,
        beam: int | None = None,
        *,
        category: Paths = (),
        exclude: Paths = (),
        exclude_items: Iterable[str] = (),
        timestamps: Iterable[float] | None = None,
        weights: Iterable[float] | None = None,
    ) -> list[Result]:
        """The k best items after a history of item ids, oldest first.

        Results lie within any `category`, and outside any to `exclude`. Unknown ids are passed
        over; a history with no known id gets what is trending. `timestamps` and `weights` are
        those of the history's events, in the log's own units.
        """
        table = self.recommend_many(
            [history],
            k,
            include_seen,
            beam,
            category=category,
            exclude=exclude,
            exclude_items=[exclude_items],
            timestamps=[timestamps],
            weights=[weights],
        )
        return _results(table)

    def recommend_many(
        self,
        histories: Iterable[Iterable[str]],
        k: int = 10,
        include_seen: bool = False,
        beam: int | None = None,
        *,
        category: Paths = (),
        exclude: Paths = (),
        exclude_items: Iterable[Iterable[str]] | None = None,
        timestamps: Iterable[Iterable[float] | None] | None = None,
        weights: Iterable[Iterable[float] | None] | None = None,
    ) -> pl.DataFrame:
        """A row per result. `request` is the position of its history."""
        wanted = Wanted(k, beam, _listed(category), _listed(exclude), exclude_items)
        return self._for("recommend").recommend(
            histories, timestamps, weights, include_seen, wanted
        )

    def search(
        self,
        query: str,
        k: int = 10,
        category: Paths = (),
        exclude: Paths = (),
        history: Iterable[str] = (),
        features: Mapping[str, float] | None = None,
        beam: int | None = None,
        *,
        exclude_items: Iterable[str] = (),
    ) -> list[Result]:
        """The k best items for a query, within any `category` and outside any to `exclude`.

        `history` holds the user's earlier clicks, oldest first, and `features` the numeric
        columns of the clicks table. A model trained without them does not read them.
        """
        context = [history], [features or {}]
        return _results(
            self.search_many(
                [query], k, category, exclude, *context, beam, exclude_items=[exclude_items]
            )
        )

    def search_many(
        self,
        queries: Iterable[str],
        k: int = 10,
        category: Paths = (),
        exclude: Paths = (),
        histories: Iterable[Iterable[str]] | None = None,
        features: Iterable[Mapping[str, float]] | None = None,
        beam: int | None = None,
        *,
        exclude_items: Iterable[Iterable[str]] | None = None,
    ) -> pl.DataFrame:
        """A row per result. `request` is the position of its query."""
        retriever = self._for("search")
        wanted = Wanted(k, beam, _listed(category), _listed(exclude), exclude_items)
        return retriever.search(retriever.requests(queries, histories, features), wanted)

    def _for(self, task: str) -> Any:
        if task != self.task:
            raise InputError(f"Release {self.id} was trained to {self.task}, not to {task}.")
        return self.retriever


def _listed(paths: Paths) -> Sequence[str]:
    return [paths] if isinstance(paths, str) else paths


def _results(table: pl.DataFrame) -> list[Result]:
    return [Result(*row[1:]) for row in table.rows()]
