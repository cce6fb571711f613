"""The build-tree stage."""

import logging
from pathlib import Path

from sidpath import artifacts
from sidpath.data.vectors import read_vectors, read_weights
from sidpath.embedding.embeddings import Embeddings
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.stages.snapshot import load_items
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.tokenizer import Tokenizer

log = logging.getLogger(__name__)


def build_tree(
    embeddings: Path,
    tokenizer: Path,
    index: Path,
    options: TreeOptions,
    weights: Path | None = None,
    items: Path | None = None,
    previous: Path | None = None,
) -> None:
    ours = artifacts.is_artifact(embeddings)
    given = Embeddings.load(embeddings) if ours else Embeddings(*read_vectors(str(embeddings)))
    if previous and (previous / "ids.parquet").exists():
        built = Tokenizer.load(previous).updated(given.ids, given.vectors)
    else:
        mass = read_weights(str(weights), given.ids) if weights else None
        built = Tokenizer.build(given.ids, given.vectors, mass, options)
    built.save(tokenizer)
    if items:
        artifacts.require_built_from(embeddings, items)
    trie = Trie.build(built.codes, listed=load_items(items)["listed"].to_numpy() if items else None)
    SidIndex(given.ids, trie).save(index)
    log.info("prefixes per level: %s", ", ".join(map("{:,}".format, trie.prefixes())))
