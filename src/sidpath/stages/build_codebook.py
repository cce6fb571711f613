"""The build-codebook stage."""

import logging
from pathlib import Path

import polars as pl

from sidpath import artifacts
from sidpath.embedding.embeddings import Embeddings
from sidpath.stages.embed import encoder_of
from sidpath.tokenizers.codebook import Codebook
from sidpath.tokenizers.options import CodebookOptions

log = logging.getLogger(__name__)


def build_codebook(
    cache: str, embeddings: Path, categories: Path, codebook: Path, options: CodebookOptions
) -> None:
    artifacts.require_built_from(categories, embeddings)
    items, queries = (
        pl.read_parquet(categories / f"{n}.parquet", glob=False) for n in ("items", "queries")
    )
    vectors = Embeddings.load(embeddings).vectors
    built = Codebook.build(items, vectors, queries, encoder_of(embeddings, cache), options)
    built.save(codebook)
    log.info("codes per level: %s", ", ".join(str(len(book)) for book in built.books))
