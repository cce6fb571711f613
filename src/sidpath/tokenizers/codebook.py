"""Multi-stage codebook construction: three levels of taxonomy, two of labels, and one free."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save_file

from sidpath.embedding.embeddings import unit
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.kmeans import kmeans
from sidpath.files import read_json, write_json
from sidpath.taxonomy.taxonomy import Levels
from sidpath.tokenizers.options import CodebookOptions

MOST_CODES = 500


@dataclass(frozen=True)
class Labels:
    """The labels of items or queries, as tokens and as vectors of the text encoder."""

    keys: pl.Series
    tokens: np.ndarray  # [n, 3], -1 where there is no category
    references: np.ndarray  # [n, 2, d] for keywords and description; zero where there is none

    def __getitem__(self, rows: np.ndarray) -> "Labels":
        """Row -1 is one with no label."""
        known = rows >= 0
        tokens = np.where(known[:, None], self.tokens[rows], -1)
        return Labels(self.keys.gather(rows), tokens, self.references[rows] * known[:, None, None])


@dataclass(frozen=True)
class Codebook:
    names: list[list[str]]  # the category path of each code of the first three levels
    parents: np.ndarray  # of those codes, level by level: the parent's token
    books: list[np.ndarray]  # six of [codes, d]: where training starts
    items: Labels
    queries: Labels
    keywords: pl.DataFrame  # item, keywords: those that the LLM wrote for that very item

    @classmethod
    def build(
        cls,
        items: pl.DataFrame,
        item_vectors: np.ndarray,
        queries: pl.DataFrame,
        encoder: Encoder,
        options: CodebookOptions,
    ) -> "Codebook":
        """`items` and `queries` have key, category, keywords, description and likeness."""
        levels = Levels.of(pl.concat([items["category"], queries["category"]]))

        def labels(table: pl.DataFrame, own: np.ndarray) -> Labels:
            # A label spread from a neighbour counts as far as the two are alike.
            likeness = table["likeness"].to_numpy()[:, None]
            written = [
                encoder.encode(table[name]) * (table[name] != "").to_numpy()[:, None]
                for name in ("keywords", "description")
            ]
            blends = [unit(x * likeness**2 + own * (1 - likeness**2)) for x in written]
            references = np.stack(blends, 1).astype(np.float16)
            return Labels(table["key"], levels.tokens(table["category"]), references)

        of_items = labels(items, item_vectors)
        of_queries = labels(queries, encoder.encode_queries(queries["key"]))
        count = options.codes or min(max(math.isqrt(len(items)), 2), MOST_CODES)
        rng = np.random.default_rng(options.seed)
        free = unit(rng.normal(size=(count, item_vectors.shape[1]))) + item_vectors.mean(0)
        books = [
            *(encoder.encode(pl.Series(names)) for names in levels.names),
            *(kmeans(of_items.references[:, at], count, options.seed)[0] for at in range(2)),
            free.astype(np.float32),
        ]
        written = items.with_row_index("item").filter(pl.col("keywords") != "", label="llm")
        return cls(
            levels.names, levels.parents, books, of_items, of_queries, written["item", "keywords"]
        )

    def save(self, folder: Path) -> None:
        arrays = {f"book.{level}": book for level, book in enumerate(self.books)}
        for name, side in (("items", self.items), ("queries", self.queries)):
            side.keys.to_frame().write_parquet(folder / f"{name}.parquet")
            arrays |= {f"{name}.tokens": side.tokens, f"{name}.references": side.references}
        arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        save_file({**arrays, "parents": self.parents}, folder / "codebook.safetensors")
        self.keywords.write_parquet(folder / "keywords.parquet")
        write_json(folder / "names.json", self.names)

    @classmethod
    def load(cls, folder: Path) -> "Codebook":
        arrays = load_file(folder / "codebook.safetensors")
        items, queries = (
            Labels(
                pl.read_parquet(folder / f"{name}.parquet", glob=False).to_series(),
                arrays[f"{name}.tokens"],
                arrays[f"{name}.references"],
            )
            for name in ("items", "queries")
        )
        books = [arrays[f"book.{level}"] for level in range(6)]
        keywords = pl.read_parquet(folder / "keywords.parquet", glob=False)
        return cls(
            read_json(folder / "names.json"), arrays["parents"], books, items, queries, keywords
        )
