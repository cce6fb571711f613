"""Choosing what to label, and labeling it through the cache."""

import logging
from collections.abc import Iterator

import numpy as np
import polars as pl

from sidpath.cache import TextCache
from sidpath.embedding.embeddings import unit
from sidpath.embedding.kmeans import kmeans
from sidpath.errors import SidpathError
from sidpath.files import digest
from sidpath.labeling.label import Label
from sidpath.labeling.options import LabelOptions
from sidpath.labeling.usage import Usage
from sidpath.storage.location import Location, stamp

log = logging.getLogger(__name__)
BUDGETS = {"item": (192, 5000), "query": (64, 2000)}  # local, endpoint
FIELDS = pl.Struct(dict.fromkeys(Label.model_fields, pl.String))


def representatives(kind: str, vectors: np.ndarray, options: LabelOptions) -> np.ndarray:
    """The rows to label: the most central of each of as many clusters as the budget allows."""
    budget = getattr(options, f"{kind}_budget")
    if budget is None:
        budget = min(len(vectors) // 20, BUDGETS[kind][options.endpoint is not None])
    if options.scope == "all" or budget >= len(vectors):
        return np.arange(len(vectors))
    if budget == 0:
        return np.arange(0)
    centres, cluster = kmeans(vectors, budget, options.seed)
    order = np.lexsort((-np.einsum("ij,ij->i", vectors, unit(centres)[cluster]), cluster))
    return np.sort(order[np.unique(cluster[order], return_index=True)[1]])


class Labeler:
    def __init__(self, options: LabelOptions, cache: Location) -> None:
        self.options, self.usage = options, Usage()
        name = digest([options.endpoint, options.model, stamp(options.model)])[:20]
        self.cache = TextCache(cache / "labels" / name)

    def label(self, prompts: list[str]) -> pl.DataFrame:
        """A row of the Label's fields for each prompt, null where it failed."""
        allowed = self.options.most_failed * len(set(prompts))
        values = self.cache.values(
            pl.Series(prompts, dtype=pl.String), lambda missing: self._pieces(missing, allowed)
        )
        return values.cast(FIELDS).struct.unnest()

    def _pieces(self, prompts: list[str], allowed: float) -> Iterator[tuple[list[str], pl.Series]]:
        # Imported here, since a run that finds every label in the cache needs neither.
        if self.options.endpoint:
            from sidpath.labeling.endpoint import Endpoint

            pieces = Endpoint(self.options, self.usage).label(prompts)
        else:
            from sidpath.labeling.local import LocalModel

            pieces = LocalModel(self.options, self.usage).label(prompts)
        done = failed = 0
        for piece in pieces:
            good = {prompt: label for prompt, label in piece.items() if label}
            if good:
                rows = [{**vars(it), "keywords": ", ".join(it.keywords)} for it in good.values()]
                yield list(good), pl.Series(rows, dtype=FIELDS)
            done, failed = done + len(good), failed + len(piece) - len(good)
            self.usage.add(failures=len(piece) - len(good))
            log.info(
                "labelled %d of %d new texts%s",
                done,
                len(prompts),
                f"; {failed} failed" * bool(failed),
            )
            if failed > allowed:
                raise SidpathError(
                    f"{failed} labels failed, more than the {self.options.most_failed:.0%} that "
                    f"label.most_failed allows; in the last, {self.usage.last_fault}. "
                    "The labels so far are kept for the next run."
                )
