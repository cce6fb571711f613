"""A taxonomy as a set of paths, and those paths as three levels of tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import polars as pl

SEPARATOR = " > "


def steps(path: str) -> list[str]:
    return [" ".join(name.split()) for name in normalize("NFKC", path).split(">") if name.strip()]


def path_key(path: str) -> str:
    """Letter case and spacing do not tell two paths apart."""
    return SEPARATOR.join(steps(path)).casefold()


class Taxonomy:
    """A node is its whole path, so equal names under different parents stay apart."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._spelt: dict[str, str] = {}
        for path in paths:
            spelt = ""
            for name in steps(path):
                spelt = f"{spelt}{SEPARATOR}{name}" if spelt else name
                spelt = self._spelt.setdefault(spelt.casefold(), spelt)
        self.paths = sorted(self._spelt.values(), key=lambda path: steps(path.casefold()))

    def find(self, path: str) -> str | None:
        """The path as the taxonomy spells it, if it has it."""
        return self._spelt.get(path_key(path))

    def text(self) -> str:
        return "".join(f"{path}\n" for path in self.paths)


@dataclass(frozen=True)
class Levels:
    """The first two steps of a path are its first two tokens, and the whole path is the third.

    So a deep path loses nothing, and a short one repeats itself.
    """

    names: list[list[str]]  # for each level, the path of each token

    @classmethod
    def of(cls, categories: pl.Series) -> "Levels":
        paths = categories.drop_nulls().unique()
        return cls([cut.unique().sort().to_list() for cut in _cuts(paths)])

    def tokens(self, categories: pl.Series) -> np.ndarray:
        """[n, 3]; -1 where the category is null or unknown."""
        columns = [
            cut.replace_strict(names, range(len(names)), default=-1, return_dtype=pl.Int64)
            for cut, names in zip(_cuts(categories), self.names, strict=True)
        ]
        tokens = np.stack([column.to_numpy() for column in columns], 1)
        return np.where(tokens[:, -1:] >= 0, tokens, -1)

    @property
    def parents(self) -> np.ndarray:
        """For each token, level by level, its parent's; 0 at the first level."""
        parents = [0] * len(self.names[0])
        for level, (above, below) in enumerate(pairwise(self.names)):
            tokens = {name: token for token, name in enumerate(above)}
            parents += [tokens[name] for name in _cuts(pl.Series(below))[level]]
        return np.array(parents, np.int64)


def _cuts(paths: pl.Series) -> list[pl.Series]:
    parts = paths.cast(pl.String).str.split(SEPARATOR)
    return [parts.list.head(depth).list.join(SEPARATOR) for depth in (1, 2, 1000)]
