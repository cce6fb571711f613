"""The tokenizer artifact: a tree, and the SIDs that it has handed out."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save_file

from sidpath.data.vectors import rows_of
from sidpath.errors import InputError
from sidpath.files import read_json, write_json
from sidpath.index.patch import Patch
from sidpath.index.sid_index import sid_text
from sidpath.tokenizers.gpu import on_device
from sidpath.tokenizers.growing import grow, sid_length
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.rebuilding import Rebuild
from sidpath.tokenizers.slots import lookup, lowest_free, positions, prefix_keys
from sidpath.tokenizers.splits import relaxed_nodes, split_table
from sidpath.tokenizers.tree import Tree

REBUILDS_RETIRED = 2  # a freed SID sits out this many, by when no current model knew it
STILL_ITSELF = 0.5  # of the way from the root to its leaf that a changed vector must reach
ARRAYS = ("codes", "leaves", "fingerprints", "born", "retired")


@dataclass(frozen=True)
class Tokenizer:
    options: TreeOptions
    tree: Tree
    ids: pl.Series
    codes: np.ndarray  # [items, length]
    leaves: np.ndarray  # [items] nodes of the tree
    fingerprints: np.ndarray  # [items] hash of each vector
    born: np.ndarray  # [nodes] the size that each node was made with
    retired: np.ndarray  # [freed SIDs, length + 1]: the tokens, then the rebuilds since
    about: dict[str, Any]  # items_per_leaf of the fresh build; relaxed nodes; churn

    @classmethod
    def build(
        cls,
        ids: pl.Series,
        points: Points,
        mass: np.ndarray | None,
        options: TreeOptions,
        clustered: Points | None = None,
    ) -> "Tokenizer":
        """The tree is grown on `clustered` if given, but its centres are those of `points`."""
        mass, depth = _checked(mass, len(points)), sid_length(len(points), options) - 1
        clustered = points if clustered is None else clustered
        if options.method in ("ast", "balanced-tree"):
            prefixes = grow(
                on_device(clustered, options.device), mass, depth, _effort(options, mass)
            )
        else:
            from sidpath.tokenizers.baselines import baseline_prefixes

            prefixes = baseline_prefixes(clustered, depth, options)
        tree, nodes = Tree.of(prefixes, points)
        # Ranks are random: the order of ids or rows often tells an item's age or popularity.
        order = np.random.default_rng(options.seed).permutation(len(ids))
        ranks = np.empty(len(ids), np.int32)
        ranks[order] = positions(nodes[order, -1])
        codes = np.column_stack([prefixes, ranks]).astype(np.int32)
        leaves = nodes[:, -1].copy()
        about = {
            "items_per_leaf": len(ids) / len(tree.size[tree.levels[-1]]),
            "relaxed": relaxed_nodes(tree, nodes, mass, options),
        }
        retired = np.empty((0, depth + 2), np.int32)
        return cls(
            options, tree, ids, codes, leaves, points.prints[points.rows], tree.size, retired, about
        )

    def place(self, points: Points, occupied: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The SIDs that new items would get, and their leaves: any, or only `occupied` ones."""
        self._check_dimensions(points)
        leaves, ranks, room = self._taken
        if occupied:
            room = room * (np.bincount(self.leaves, minlength=len(room)) > 0)
        found = self.tree.place(points, room)
        codes = np.column_stack([self.tree.prefixes(found), lowest_free(found, leaves, ranks)])
        return codes, found

    def patched(self, patch: Patch) -> "Tokenizer":
        """With the SIDs that have been handed out since. Their items' vectors count as changed."""
        if patch.encoded.is_empty():
            return self
        ids, given = patch.encoded["item_id"], patch.encoded["codes"].to_numpy()
        kept = (~self.ids.is_in(ids.implode())).to_numpy()
        codes = np.concatenate([self.codes[kept], given])
        return replace(
            self,
            ids=pl.concat([self.ids.filter(kept), ids]),
            codes=codes,
            leaves=np.append(self.leaves[kept], self.tree.find(given[:, :-1])),
            fingerprints=np.pad(self.fingerprints[kept], (0, len(ids))),
            retired=self._retired(codes, 0),
        )

    def updated(self, ids: pl.Series, points: Points) -> "Tokenizer":
        """The same tree over another catalogue: known items keep their SIDs; new ones descend."""
        old = rows_of(ids, self.ids)
        codes = self.codes[old]
        leaves = self.leaves[old]
        prints = self.fingerprints[old]
        new = old < 0
        codes[new], leaves[new] = self.place(points[new])
        prints[new] = points.prints[points.rows[new]]
        changed = {"ids": ids, "codes": codes, "leaves": leaves, "fingerprints": prints}
        return replace(
            self, **changed, retired=self._retired(codes, 0), about=self._churn(old, codes)
        )

    def rebuilt(
        self,
        ids: pl.Series,
        points: Points,
        mass: np.ndarray | None,
        options: TreeOptions,
        clustered: Points | None = None,
    ) -> "Tokenizer":
        """A tree for a new catalogue that starts from this one, and keeps nearly every SID."""
        self._check_dimensions(points)
        fixed = {
            "length": self.codes.shape[1],
            "base": self.options.base,
            "method": self.options.method,
        }
        for name, ours in fixed.items():
            if getattr(options, name) not in (None, ours):
                raise InputError(
                    f"The previous tree's {name} is {ours}. To change it, build a fresh tree."
                )
        old = rows_of(ids, self.ids)
        mass = _checked(mass, len(points))
        prints = points.prints[points.rows]
        settled = old >= 0
        changed = np.flatnonzero(settled & (prints != self.fingerprints[old]))
        settled[changed] = (
            self.tree.reach(points[changed], self.leaves[old[changed]]) > STILL_ITSELF
        )
        if not settled.any():
            raise InputError(
                "No item is in the previous tree with a like vector. Build a fresh one."
            )

        taken = np.concatenate([self.codes, self.retired[:, :-1]])
        born = dict(zip(self.tree.keys.tolist(), self.born.tolist(), strict=True))
        clustered = points if clustered is None else clustered
        sized = _effort(options, mass)
        rebuild = Rebuild(clustered, mass, sized, self.codes[old, :-1], settled, taken, born)
        changes = len(ids) + len(self.ids) - 2 * int((old >= 0).sum()) + len(changed)
        prefixes = rebuild.run(changes, self.about["items_per_leaf"])

        tree, nodes = Tree.of(prefixes, points)
        codes = np.column_stack([prefixes, self.codes[old, -1]])
        leaves = nodes[:, -1].copy()
        new = np.flatnonzero((old < 0) | (prefixes != self.codes[old, :-1]).any(1))
        new = np.random.default_rng(options.seed).permutation(new)
        codes[new, -1] = lowest_free(leaves[new], tree.find(taken[:, :-1]), taken[:, -1])
        about = self._churn(old, codes) | {"relaxed": relaxed_nodes(tree, nodes, mass, options)}
        retired = self._retired(codes, 1)
        return Tokenizer(
            options, tree, ids, codes, leaves, prints, rebuild.born_sizes(tree), retired, about
        )

    def table(self) -> pl.DataFrame:
        return pl.DataFrame({"item_id": self.ids, "sid": sid_text(self.codes)})

    def save(self, folder: Path, previous: "Tokenizer | None" = None) -> None:
        tree, table = self.tree, self.table()
        table.write_parquet(folder / "ids.parquet")
        arrays = {name: getattr(self, name) for name in ARRAYS}
        save_file(
            arrays | {f.name: getattr(tree, f.name) for f in fields(Tree)},
            folder / "tree.safetensors",
        )
        split_table(tree).write_parquet(folder / "splits.parquet")
        variance = max(1 - float(tree.square[0]), 0)
        distortions = [variance, *map(tree.distortion, range(len(tree.levels)))]
        about = {**self.about, "distortions": distortions, "options": self.options.model_dump()}
        write_json(folder / "tokenizer.json", about)
        if previous:
            before = previous.table().rename({"sid": "old_sid"})
            both = before.join(table.rename({"sid": "new_sid"}), "item_id", "full", coalesce=True)
            changes = both.filter(pl.col("old_sid").ne_missing(pl.col("new_sid"))).sort("item_id")
            changes.write_parquet(folder / "changes.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Tokenizer":
        arrays = load_file(folder / "tree.safetensors")
        about = read_json(folder / "tokenizer.json")
        tree = Tree(**{field.name: arrays.pop(field.name) for field in fields(Tree)})
        ids = pl.read_parquet(folder / "ids.parquet", glob=False)["item_id"]
        return cls(TreeOptions(**about.pop("options")), tree, ids, **arrays, about=about)

    @cached_property
    def _taken(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The leaf and rank of each SID in use or retired, and each node's room beside them."""
        leaves = self.leaves
        if len(self.retired):
            leaves = np.append(leaves, self.tree.find(self.retired[:, :-2]))
        used = np.bincount(leaves + 1, minlength=len(self.born) + 1)[1:]
        return leaves, np.append(self.codes[:, -1], self.retired[:, -2]), self.options.base - used

    def _retired(self, codes: np.ndarray, rebuilds: int) -> np.ndarray:
        freed = self.codes[lookup(prefix_keys(self.codes), prefix_keys(codes)) < 0]
        older = self.retired.copy()
        older[:, -1] += rebuilds
        return np.concatenate(
            [older[older[:, -1] < REBUILDS_RETIRED], np.pad(freed, ((0, 0), (0, 1)))]
        )

    def _churn(self, old: np.ndarray, codes: np.ndarray) -> dict[str, Any]:
        stayed = old >= 0
        moved = int((codes[stayed] != self.codes[old[stayed]]).any(1).sum())
        counts = {
            "moved": moved,
            "added": int((~stayed).sum()),
            "removed": len(self.ids) - int(stayed.sum()),
        }
        return self.about | {"churn": {"share": moved / max(int(stayed.sum()), 1), **counts}}

    def _check_dimensions(self, points: Points) -> None:
        if (expected := self.tree.centres.shape[1]) != (given := points.matrix.shape[1]):
            raise InputError(
                f"The tree was built on {expected} dimensions, not {given}. Build a fresh one."
            )


def _effort(options: TreeOptions, mass: np.ndarray) -> TreeOptions:
    return options.for_catalogue(len(mass), weighted=bool(np.ptp(mass)))


def _checked(mass: np.ndarray | None, items: int) -> np.ndarray:
    mass = np.ones(items) if mass is None else np.asarray(mass, np.float64)
    if mass.shape != (items,):
        raise InputError(f"There are {items} vectors but {mass.size} weights.")
    if len(bad := np.flatnonzero(~np.isfinite(mass) | (mass < 0))):
        raise InputError(f"The weight in row {bad[0]} is negative or not finite.")
    return mass
