"""The map-categories stage."""

import logging
import shutil
from pathlib import Path

import polars as pl

from sidpath.data.files import write_table
from sidpath.embedding.embeddings import Embeddings
from sidpath.files import read_json, write_json
from sidpath.stages.embed import encoder_of
from sidpath.stages.label import training_queries
from sidpath.stages.snapshot import load_items
from sidpath.stages.taxonomy import load_taxonomy
from sidpath.taxonomy.mapping import map_items, map_queries, spread_labels
from sidpath.taxonomy.options import MappingOptions

log = logging.getLogger(__name__)


def map_categories(
    cache: str,
    items: Path,
    events: Path,
    embeddings: Path,
    taxonomy: Path,
    labels: Path,
    categories: Path,
    options: MappingOptions,
) -> None:
    catalogue = load_items(items)
    tree = load_taxonomy(taxonomy)
    encoder = encoder_of(embeddings, cache)
    written = pl.read_parquet(labels / "labels.parquet", glob=False)
    induced = taxonomy / "examples.parquet"
    examples = pl.read_parquet(induced, glob=False)["path"] if induced.exists() else None

    vectors = Embeddings.load(embeddings).vectors
    table = spread_labels(
        catalogue["item_id"], vectors, written.filter(kind="item"), options.spread
    )
    mapped, mapper = map_items(
        table, vectors, catalogue["categories"], examples, tree, encoder, options
    )
    mapped.write_parquet(categories / "items.parquet")
    vectors = encoder.encode_queries(queries := training_queries(events))
    table = spread_labels(queries, vectors, written.filter(kind="query"), options.spread)
    map_queries(table, vectors, mapper, encoder, options).write_parquet(
        categories / "queries.parquet"
    )

    titled = mapped.rename({"key": "item_id"}).with_columns(catalogue["title"])
    doubtful = titled.filter(pl.col("confidence") < options.doubt).sort("confidence", "item_id")
    doubtful = doubtful.select(
        "item_id", "title", "category", pl.col("confidence").round(3), "source"
    )
    write_table(doubtful, categories / "review.csv")
    shutil.copyfile(taxonomy / "taxonomy.txt", categories / "taxonomy.txt")
    samples = titled.filter(label="llm").head(8)
    summary = {
        "taxonomy from": read_json(taxonomy / "taxonomy.json")["source"],
        "categories": len(tree.paths),
        "categories in use": mapped["category"].drop_nulls().n_unique(),
        "items with a category": mapped["category"].count() / len(mapped),
        "doubtful, listed in review.csv": len(doubtful),
        **{
            f"source: {name}": count
            for name, count in sorted(mapped["source"].value_counts().rows())
        },
        **{f"labels: {name}": value for name, value in read_json(labels / "labels.json").items()},
    }
    shown = samples.select("title", "reasoning", "written", "keywords", "description", "category")
    about = {
        "summary": summary,
        "samples": shown.to_dicts(),
        "doubtful": doubtful.head(8).to_dicts(),
    }
    write_json(categories / "categories.json", about)
    log.info("%d categories in use; %d doubtful items", summary["categories in use"], len(doubtful))
