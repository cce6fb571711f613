"""The taxonomy stage."""

import logging
from pathlib import Path

from sidpath.embedding.embeddings import Embeddings
from sidpath.errors import InputError
from sidpath.files import read_json, write_json
from sidpath.stages.embed import encoder_of
from sidpath.stages.snapshot import load_items
from sidpath.storage.location import locate
from sidpath.taxonomy.files import read_taxonomy
from sidpath.taxonomy.options import TaxonomyOptions
from sidpath.taxonomy.taxonomy import Taxonomy

log = logging.getLogger(__name__)


def taxonomy(
    taxonomy_file: str,
    cache: str,
    items: Path,
    embeddings: Path,
    taxonomy: Path,
    options: TaxonomyOptions,
) -> None:
    catalogue, encoder = load_items(items), encoder_of(embeddings, cache)
    filled = {
        name: (catalogue[name] != "").sum() / len(catalogue) for name in ("categories", "tags")
    }
    source: str = "file" if taxonomy_file else options.source
    if source == "auto":
        source = (
            "categories"
            if filled["categories"] >= 0.1
            else "tags"
            if filled["tags"] > 0.5
            else "titles"
        )
    if filled.get(source) == 0:
        raise InputError(f"taxonomy.source is {source}, but no item has any.")

    if source == "file":
        tree = read_taxonomy(locate(taxonomy_file).fetch())
    elif source == "categories":
        tree = Taxonomy(catalogue["categories"].unique(maintain_order=True))
    else:
        from sidpath.taxonomy.induce import induce

        vectors, tagged = Embeddings.load(embeddings).vectors, source == "tags"
        if tagged:
            some = (catalogue["tags"] != "").to_numpy()
            vectors = vectors.copy()
            vectors[some] = encoder.encode(catalogue["tags"].filter(some))
        paths = induce(catalogue["tags" if tagged else "title"], tagged, vectors, options)
        catalogue.select("item_id", path=paths).write_parquet(taxonomy / "examples.parquet")
        tree = Taxonomy(paths.unique(maintain_order=True))
    (taxonomy / "taxonomy.txt").write_text(tree.text(), "utf-8")
    write_json(taxonomy / "taxonomy.json", {"source": source, "paths": tree.paths})
    log.info("%d categories, from the %s", len(tree.paths), source)


def load_taxonomy(folder: Path) -> Taxonomy:
    return Taxonomy(read_json(folder / "taxonomy.json")["paths"])
