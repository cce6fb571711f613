"""The embed stage."""

import re
from pathlib import Path
from typing import Any

from sidpath import artifacts
from sidpath.data.items import read_items
from sidpath.data.options import SnapshotOptions
from sidpath.data.tally import Tally
from sidpath.embedding.embeddings import Embeddings
from sidpath.embedding.encoder import Encoder, for_titles
from sidpath.embedding.options import EmbedOptions
from sidpath.errors import InputError
from sidpath.stages.snapshot import load_items
from sidpath.storage.location import locate_cache


def embed(
    cache: str, shard: str, items: Path, embeddings: Path, options: EmbedOptions
) -> dict[str, Any]:
    ours = artifacts.is_artifact(items)
    catalogue = (
        load_items(items, vectors=bool(options.vector_column))
        if ours
        else read_items(str(items), SnapshotOptions(), Tally())
    )
    options, catalogue = for_titles(options, catalogue["title"]), catalogue[part(shard)]
    vectors = Encoder(options, locate_cache(cache)).encode_items(catalogue)
    Embeddings(catalogue["item_id"], vectors).save(embeddings)
    return {"options": options}


def part(shard: str) -> slice:
    """The rows of a shard such as `0/4`."""
    match = re.fullmatch(r"(\d+)/(\d+)", shard or "0/1")
    if not match or int(match[1]) >= int(match[2]):
        raise InputError(f"A shard is like 0/4, the first of four; got '{shard}'.")
    return slice(int(match[1]), None, int(match[2]))


def encoder_of(embeddings: Path, cache: str) -> Encoder:
    """The encoder that made some embeddings, so that other texts land in the same space."""
    options = EmbedOptions(**artifacts.read_manifest(embeddings, "embeddings").config)
    if options.vector_column:
        raise InputError(
            "Search embeds queries as text, so it cannot use embed.vector_column. "
            "Leave that unset: the item tower reads vector columns anyway."
        )
    return Encoder(options.model_copy(update={"device": "auto"}), locate_cache(cache))
