"""The adaptive silhouette tree as a scikit-learn estimator."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from sidpath import artifacts
from sidpath.data.vectors import rows_of
from sidpath.errors import InputError
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.slots import lookup, positions, prefix_keys
from sidpath.tokenizers.tokenizer import Tokenizer

DEFAULT = TreeOptions()


class AdaptiveSilhouetteTree(BaseEstimator):
    """Semantic IDs as paths in a top-down k-means tree whose nodes choose their own branching.

    The parameters are the options of the build-tree stage, and `threads` (default: every core).
    With `warm_start`, `fit` rebuilds the fitted tree and keeps nearly every SID.
    After `fit`, `labels_` holds the [items, length] SIDs, which are all distinct.

    >>> tree = AdaptiveSilhouetteTree().fit(vectors, sample_weight=clicks)
    >>> tree.predict(new_vectors)
    """

    def __init__(
        self,
        *,
        length: int | None = DEFAULT.length,
        base: int = DEFAULT.base,
        leaf_size: int = DEFAULT.leaf_size,
        branching: int | None = DEFAULT.branching,
        constraint: str = DEFAULT.constraint,
        rho: float = DEFAULT.rho,
        solver: str | None = DEFAULT.solver,
        solver_seconds: float = DEFAULT.solver_seconds,
        rounds: int | None = DEFAULT.rounds,
        restarts: int | None = DEFAULT.restarts,
        patience: int | None = DEFAULT.patience,
        sample: int | None = DEFAULT.sample,
        iterations: int = DEFAULT.iterations,
        most_moved: float = DEFAULT.most_moved,
        method: str = DEFAULT.method,
        device: str = DEFAULT.device,
        seed: int = DEFAULT.seed,
        warm_start: bool = False,
        threads: int | None = None,
    ) -> None:
        for name, value in list(locals().items())[1:]:
            setattr(self, name, value)

    def fit(
        self, X: Any, y: None = None, sample_weight: Any = None, ids: Sequence[Any] | None = None
    ) -> Self:
        """Build the tree over [items, dimensions] vectors. `sample_weight` is each item's mass."""
        points = self._points(X)
        names = _names(range(len(points)) if ids is None else ids, len(points))
        warm = self.get_params()["warm_start"] and hasattr(self, "tokenizer_")
        make = self.tokenizer_.rebuilt if warm else Tokenizer.build
        self.tokenizer_: Tokenizer = make(names, points, sample_weight, self._options())
        return self

    def fit_predict(self, X: Any, y: None = None, **arguments: Any) -> np.ndarray:
        return self.fit(X, **arguments).labels_

    @property
    def labels_(self) -> np.ndarray:
        return self.tokenizer_.codes

    def predict(self, X: Any, ids: Sequence[Any] | None = None) -> np.ndarray:
        """[n, length] SIDs. An item from `fit` gets its own; any other, the one it would get next.

        Items are known by `ids` if given, else by their exact vectors.
        """
        check_is_fitted(self, "tokenizer_")
        known, points = self.tokenizer_, self._points(X)
        if ids is None:
            rows = lookup(_copies(points.prints), _copies(known.fingerprints))
        else:
            rows = rows_of(_names(ids, len(points)), known.ids)
        codes = known.codes[rows]
        codes[rows < 0] = known.place(points[rows < 0])[0]
        return codes

    def save(self, folder: str | Path) -> None:
        """Write what `sidpath tokenize` writes."""
        check_is_fitted(self, "tokenizer_")
        with artifacts.writing(Path(folder), "tokenizer", self._options().model_dump()) as draft:
            self.tokenizer_.save(draft)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        artifacts.verify(Path(folder), "tokenizer")
        tokenizer = Tokenizer.load(Path(folder))
        tree = cls(**tokenizer.options.model_dump(exclude={"behaviour"}))
        tree.tokenizer_ = tokenizer
        return tree

    def _points(self, X: Any) -> Points:
        return Points.of(X, self.get_params()["threads"])

    def _options(self) -> TreeOptions:
        values = {
            name: value
            for name, value in self.get_params().items()
            if name in TreeOptions.model_fields
        }
        return TreeOptions.parse(values, "build-tree")


def _names(ids: Sequence[Any], count: int) -> pl.Series:
    names = pl.Series("item_id", list(map(str, ids)), pl.String)
    if not names.n_unique() == len(names) == count:
        raise InputError(f"{count} vectors need {count} distinct ids; got {names.n_unique()}.")
    return names


def _copies(fingerprints: np.ndarray) -> np.ndarray:
    """Tells identical vectors apart by their order: the second copy matches the second copy."""
    return prefix_keys(np.column_stack([fingerprints, positions(fingerprints).astype(np.uint64)]))
