"""The embed stage."""

from pathlib import Path

import polars as pl

from sidpath import artifacts
from sidpath.data.items import item_texts, read_items
from sidpath.data.options import SnapshotOptions
from sidpath.data.tally import Tally
from sidpath.embedding.embeddings import Embeddings, unit
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.options import EmbedOptions
from sidpath.errors import InputError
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
        vectors = unit(catalogue[column].to_numpy())
    Embeddings(catalogue["item_id"], vectors).save(embeddings)


def encoder_of(embeddings: Path, cache: str) -> Encoder:
    """The encoder that made some embeddings, so that other texts land in the same space."""
    options = EmbedOptions(**artifacts.read_manifest(embeddings, "embeddings").config)
    if options.vector_column:
        raise InputError(
            "Search embeds queries as text, so it cannot use embed.vector_column. "
            "Leave that unset: the item tower reads vector columns anyway."
        )
    return Encoder(options.model_copy(update={"device": "auto"}), cache_folder(cache))
