"""The label stage."""

from pathlib import Path
from typing import Any

import polars as pl

from sidpath.data.items import item_texts
from sidpath.embedding.embeddings import Embeddings
from sidpath.files import write_json
from sidpath.labeling.labeler import Labeler, representatives
from sidpath.labeling.options import LabelOptions
from sidpath.labeling.prompts import render_prompts
from sidpath.stages.embed import encoder_of, part
from sidpath.stages.snapshot import load_events, load_items
from sidpath.stages.taxonomy import load_taxonomy
from sidpath.storage.location import locate_cache
from sidpath.taxonomy.mapping import Mapper


def label(
    cache: str,
    shard: str,
    items: Path,
    events: Path,
    embeddings: Path,
    taxonomy: Path,
    labels: Path,
    options: LabelOptions,
) -> dict[str, Any]:
    catalogue = load_items(items)
    queries = training_queries(events)
    encoder = encoder_of(embeddings, cache)
    mapper = Mapper.by_names(load_taxonomy(taxonomy), encoder)
    sides = {
        "item": (catalogue["item_id"], item_texts(catalogue), Embeddings.load(embeddings).vectors),
        "query": (queries, queries, encoder.encode_queries(queries)),
    }
    chosen, prompts = [], []
    for kind, (keys, texts, vectors) in sides.items():
        rows = representatives(kind, vectors, options)[part(shard)]
        hints = mapper.candidates(vectors[rows], options.candidates)
        prompts += render_prompts(
            kind, getattr(options, f"{kind}_prompt"), texts.gather(rows), hints
        )
        chosen.append(keys.gather(rows).alias("key").to_frame().with_columns(kind=pl.lit(kind)))

    labeler = Labeler(options, locate_cache(cache))
    table = (
        pl.concat(chosen).hstack(labeler.label(prompts)).with_columns(model=pl.lit(options.model))
    )
    table.drop_nulls("category").write_parquet(labels / "labels.parquet")
    failed = table["category"].null_count()
    write_json(
        labels / "labels.json", {"model": options.model, "asked": len(table), "failed": failed}
    )
    return {"labels": {f"llm_{name}": count for name, count in labeler.usage.counts.items()}}


def training_queries(events: Path) -> pl.Series:
    return load_events(events).filter(split="train")["query"].unique().sort()
