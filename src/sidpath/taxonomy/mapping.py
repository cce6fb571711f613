"""Mapping free-text labels, and texts with no label, onto the paths of a taxonomy."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from sidpath.embedding.embeddings import unit
from sidpath.embedding.encoder import Encoder
from sidpath.taxonomy.options import MappingOptions
from sidpath.taxonomy.taxonomy import Taxonomy, steps

TEMPERATURE = 0.03  # turns cosines into a confidence
NAME_WEIGHT = 3  # a category's name counts as much as this many of its items, at least
CHUNK = 4096
FIELDS = ["keywords", "description"]


@dataclass(frozen=True)
class Mapper:
    paths: pl.Series
    prototypes: np.ndarray  # [paths, d] unit vectors

    @classmethod
    def by_names(cls, taxonomy: Taxonomy, encoder: Encoder) -> "Mapper":
        """A path's last name says most, and the whole path tells equal names apart."""
        names = [steps(path) for path in taxonomy.paths]
        last, whole = ([", ".join(n[-depth:][::-1]) for n in names] for depth in (1, 4))
        vectors = encoder.encode(pl.Series(last + whole))
        return cls(
            pl.Series(taxonomy.paths), unit(vectors[: len(names)] + 2 * vectors[len(names) :])
        )

    def toward(self, vectors: np.ndarray, nodes: np.ndarray, pull: float) -> "Mapper":
        """Each category moved toward its examples, by at most `pull` times its own length."""
        sums = np.zeros_like(self.prototypes)
        np.add.at(sums, nodes, vectors)
        counts = np.bincount(nodes, minlength=len(sums))[:, None]
        moved = self.prototypes + sums / (counts / pull + NAME_WEIGHT)
        return Mapper(self.paths, unit(moved).astype(np.float32))

    def nearest(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The nearest category of each vector, and the confidence in it."""
        nodes, confidence = np.zeros(len(vectors), np.int64), np.zeros(len(vectors))
        for start in range(0, len(vectors), CHUNK):
            at = slice(start, start + CHUNK)
            logits = vectors[at] @ self.prototypes.T / TEMPERATURE
            nodes[at] = logits.argmax(1)
            confidence[at] = 1 / np.exp(logits - logits.max(1, keepdims=True)).sum(1)
        return nodes, confidence

    def candidates(self, vectors: np.ndarray, count: int) -> Iterator[list[str]]:
        """The nearest paths of each vector."""
        paths, count = self.paths.to_numpy(), min(count, len(self.paths))
        for start in range(0, len(vectors), CHUNK):
            distances = -vectors[start : start + CHUNK] @ self.prototypes.T
            yield from paths[distances.argpartition(range(count or 1))[:, :count]].tolist()


def spread_labels(
    keys: pl.Series, vectors: np.ndarray, labels: pl.DataFrame, spread: bool
) -> pl.DataFrame:
    """Each key's own label or else its nearest labelled neighbour's, and where it is from."""
    table = keys.alias("key").to_frame().join(labels, "key", "left", maintain_order="left")
    own = table["category"].is_not_null().to_numpy()
    origin = np.arange(len(keys))
    likeness = own.astype(np.float32)
    rest = np.flatnonzero(~own)
    if spread and own.any():
        for start in range(0, len(rest), CHUNK):
            rows = rest[start : start + CHUNK]
            cosines = vectors[rows] @ vectors[own].T
            origin[rows] = np.flatnonzero(own)[cosines.argmax(1)]
            likeness[rows] = cosines.max(1)
    found = table[origin]
    labelled = pl.col("category").is_not_null()
    return found.select(
        pl.lit(keys).alias("key"),
        pl.col("reasoning", *FIELDS).fill_null(""),
        written=pl.col("category").fill_null(""),
        label=pl.when(pl.lit(pl.Series(own)))
        .then(pl.lit("llm"))
        .when(labelled)
        .then(pl.lit("spread"))
        .otherwise(pl.lit("none")),
        label_from=pl.when(labelled).then("key"),
        model="model",
        likeness=pl.Series(likeness.clip(0, 1)),
    )


def map_items(
    table: pl.DataFrame,
    vectors: np.ndarray,
    given: pl.Series,
    examples: pl.Series | None,
    taxonomy: Taxonomy,
    encoder: Encoder,
    options: MappingOptions,
) -> tuple[pl.DataFrame, Mapper]:
    """Add category, confidence and source. `examples` are the paths that induction gave items."""
    named = Mapper.by_names(taxonomy, encoder)
    known, foreign = _nodes(given, taxonomy), (given != "").to_numpy().copy()
    foreign &= known < 0
    evidence = _evidence(table, vectors, encoder, options)
    if foreign.any():  # the catalogue's own category, in another taxonomy's words
        evidence[foreign] = unit(2 * encoder.encode(given.filter(foreign)) + vectors[foreign])

    shown = known if examples is None else np.where(known >= 0, known, _nodes(examples, taxonomy))
    if examples is not None:  # an induced item belongs in a leaf, not in a group of leaves
        named.prototypes[np.bincount(shown, minlength=len(named.paths)) == 0] = 0
    mapper = named = named.toward(vectors[shown >= 0], shown[shown >= 0], pull=8)
    nodes, confidence = mapper.nearest(evidence)
    for _ in range(options.rounds if (shown < 0).any() else 0):
        mapper = named.toward(evidence[shown < 0], nodes[shown < 0], pull=0.5)
        nodes, confidence = mapper.nearest(evidence)

    nodes = np.where(known >= 0, known, nodes)
    confidence = np.where(known >= 0, 1, confidence)
    sources = np.select(
        [known >= 0, foreign], ["catalogue", "catalogue, mapped"], _sources(table, options)
    )
    return _mapped(table, mapper, nodes, confidence, sources), mapper


def map_queries(
    table: pl.DataFrame,
    vectors: np.ndarray,
    mapper: Mapper,
    encoder: Encoder,
    options: MappingOptions,
) -> pl.DataFrame:
    nodes, confidence = mapper.nearest(_evidence(table, vectors, encoder, options))
    return _mapped(table, mapper, nodes, confidence, _sources(table, options))


def _evidence(
    table: pl.DataFrame, vectors: np.ndarray, encoder: Encoder, options: MappingOptions
) -> np.ndarray:
    """Each text's vector blended with its label's. A far neighbour's label counts for little."""
    written = (table["written"] != "").to_numpy()
    weight = options.label_weight * table["likeness"].to_numpy()[:, None] ** 2 * written[:, None]
    if not weight.any():
        return vectors.copy()
    labels = encoder.encode(table["written"])
    return unit(labels * weight + vectors * (1 - options.label_weight + 1e-6)).astype(np.float32)


def _sources(table: pl.DataFrame, options: MappingOptions) -> np.ndarray:
    label = table["label"].to_numpy().astype(str)
    unlabelled = "embedding" if options.spread or (label == "none").all() else "none"
    return np.where(label == "none", unlabelled, label if options.label_weight else "embedding")


def _nodes(paths: pl.Series, taxonomy: Taxonomy) -> np.ndarray:
    rows = {path: row for row, path in enumerate(taxonomy.paths)}
    found = {path: rows.get(taxonomy.find(path) or "", -1) for path in paths.unique()}
    return paths.replace_strict(found).to_numpy()


def _mapped(
    table: pl.DataFrame,
    mapper: Mapper,
    nodes: np.ndarray,
    confidence: np.ndarray,
    sources: np.ndarray,
) -> pl.DataFrame:
    table = table.with_columns(
        category=mapper.paths.gather(nodes), confidence=confidence, source=sources
    )
    return table.with_columns(
        pl.when(pl.col("source") != "none").then(pl.col("category", "confidence"))
    )
