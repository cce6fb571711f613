"""The embed stage."""

from pathlib import Path

import numpy as np
import polars as pl

from sidpath import artifacts
from sidpath.data.items import item_texts, read_items
from sidpath.data.options import SnapshotOptions
from sidpath.data.tally import Tally
from sidpath.embedding.embeddings import Embeddings
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.options import EmbedOptions
from sidpath.files import cache_folder
from sidpath.options import unknown
from sidpath.stages.snapshot import load_items


def embed(cache: str, items: Path, embeddings: Path, options: EmbedOptions) -> None:
    ours = artifacts.is_artifact(items)
    catalogue = load_items(items) if ours else read_items(str(items), SnapshotOptions(), Tally())
    if (column := options.vector_column) is None:
        texts = options.item_prefix + item_texts(catalogue)
        vectors = Encoder(options, cache_folder(cache)).encode(texts)
    else:
        columns = [name for name, dtype in catalogue.schema.items() if dtype == pl.Array]
        if column not in columns:
            raise unknown("vector column", column, columns)
        vectors = catalogue[column].to_numpy()
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
    Embeddings(catalogue["item_id"], vectors).save(embeddings)
