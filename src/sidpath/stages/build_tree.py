"""The build-tree stage."""

import logging
from pathlib import Path

from sidpath import artifacts
from sidpath.data.vectors import read_vectors, read_weights
from sidpath.embedding.embeddings import Embeddings
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.stages.current_tree import check_tree
from sidpath.stages.snapshot import load_events, load_items
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.tokenizer import Tokenizer

log = logging.getLogger(__name__)
LEAST_KNOWN = 0.2  # of the items, for a stable rebuild to be better than a fresh one


def build_tree(
    tree: str,
    embeddings: Path,
    tokenizer: Path,
    index: Path,
    options: TreeOptions,
    weights: Path | None = None,
    items: Path | None = None,
    events: Path | None = None,
    previous: Path | None = None,
) -> None:
    ours = artifacts.is_artifact(embeddings)
    given = Embeddings.load(embeddings) if ours else Embeddings(*read_vectors(str(embeddings)))
    if items:
        artifacts.require_built_from(embeddings, items)
    points = Points.of(given.vectors)
    mass = read_weights(str(weights), given.ids) if weights else None
    clustered, before = None, None
    if options.behaviour and events and (events / "events.parquet").exists():
        from sidpath.tokenizers.behaviour import blend

        clustered = Points.of(
            blend(given.vectors, load_events(events).filter(split="train"), options.behaviour)
        )
    if check_tree(tree) != "fresh" and previous and (previous / "ids.parquet").exists():
        before = Tokenizer.load(previous)
    if before and tree == "keep":
        built = before.updated(given.ids, points)
    elif before and given.ids.is_in(before.ids.implode()).sum() >= LEAST_KNOWN * len(points):
        built = before.rebuilt(given.ids, points, mass, options, clustered)
    else:
        built = Tokenizer.build(given.ids, points, mass, options, clustered)
    built.save(tokenizer, before)

    trie = Trie.build(built.codes, listed=load_items(items)["listed"].to_numpy() if items else None)
    SidIndex(given.ids, trie).save(index)
    log.info("prefixes per level: %s", ", ".join(map("{:,}".format, trie.prefixes())))
    if "churn" in built.about:
        log.info(
            "%(added)d items added, %(removed)d removed, %(moved)d moved", built.about["churn"]
        )
