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
from sidpath.tokenizers.tokenizer import Tokenizer, fingerprint

DEFAULT = TreeOptions()


class AdaptiveSilhouetteTree(BaseEstimator):
    """Semantic IDs as paths in a top-down k-means tree whose nodes choose their own branching.

    The parameters are the options of the build-tree stage, and `threads` (default: every core).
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
        constraint: str = DEFAULT.constraint,
        rho: float = DEFAULT.rho,
        rounds: int = DEFAULT.rounds,
        restarts: int = DEFAULT.restarts,
        iterations: int = DEFAULT.iterations,
        patience: int = DEFAULT.patience,
        sample: int = DEFAULT.sample,
        seed: int = DEFAULT.seed,
        threads: int | None = None,
    ) -> None:
        vars(self).update({name: value for name, value in locals().items() if name != "self"})

    def fit(
        self, X: Any, y: None = None, sample_weight: Any = None, ids: Sequence[Any] | None = None
    ) -> Self:
        """Build the tree over [items, dimensions] vectors. `sample_weight` is each item's mass."""
        vectors = Points.of(X).matrix
        names = _names(range(len(vectors)) if ids is None else ids, len(vectors))
        threads = self.get_params()["threads"]
        self.tokenizer_ = Tokenizer.build(names, vectors, sample_weight, self._options(), threads)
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
        known, vectors = self.tokenizer_, Points.of(X).matrix
        if ids is not None:
            return known.updated(_names(ids, len(vectors)), vectors).codes
        rows = rows_of(_copies(fingerprint(vectors)), _copies(known.fingerprints))
        by_row = Tokenizer(**{**vars(known), "ids": pl.Series(np.arange(len(known.ids)))})
        return by_row.updated(pl.Series(rows), vectors).codes

    def save(self, folder: str | Path) -> None:
        """Write what `sidpath tokenize` writes."""
        check_is_fitted(self, "tokenizer_")
        with artifacts.writing(Path(folder), "tokenizer", self._options().model_dump()) as draft:
            self.tokenizer_.save(draft)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        tree = cls(**artifacts.verify(Path(folder), "tokenizer").config)
        tree.tokenizer_ = Tokenizer.load(Path(folder))
        return tree

    def _options(self) -> TreeOptions:
        values = {name: getattr(self, name) for name in TreeOptions.model_fields}
        return TreeOptions.parse(values, "build-tree")


def _names(ids: Sequence[Any], count: int) -> pl.Series:
    names = pl.Series("item_id", list(map(str, ids)), pl.String)
    if not names.n_unique() == len(names) == count:
        raise InputError(f"{count} vectors need {count} distinct ids; got {names.n_unique()}.")
    return names


def _copies(fingerprints: np.ndarray) -> pl.Series:
    """Tells identical vectors apart by their order: the second copy matches the second copy."""
    number = pl.int_range(pl.len()).over("hash")
    key = pl.format("{}-{}", "hash", number)
    return pl.DataFrame({"hash": fingerprints}).select(key).to_series()
