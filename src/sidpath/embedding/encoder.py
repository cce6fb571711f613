"""Unit vectors for texts, from a sentence-transformers model."""

import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sidpath.cache import TextCache
from sidpath.embedding.options import EmbedOptions
from sidpath.errors import InputError
from sidpath.files import digest, stamp

log = logging.getLogger(__name__)
PIECE = 8192  # texts between saves to the cache


class Encoder:
    """The model, and torch with it, is loaded only once a text is missing from the cache."""

    def __init__(self, options: EmbedOptions, cache: Path) -> None:
        self.options = options
        source = [options.model, options.revision, stamp(options.model)]
        name = digest([*source, options.max_tokens, options.precision])[:20]
        self.cache = TextCache(cache / "embeddings" / name)

    def encode(self, texts: pl.Series) -> np.ndarray:
        """[texts, dimensions] float32."""
        return self.cache.values(texts, self._pieces).to_numpy(writable=True)

    def _pieces(self, texts: list[str]) -> Iterator[tuple[list[str], pl.Series]]:
        # Batches of equal token counts waste nothing on padding, so sort by those, not by letters.
        limit = self.model.max_seq_length
        for start in range(0, len(texts), PIECE):
            piece = texts[start : start + PIECE]
            tokens = self.model.tokenizer(piece, truncation=True, max_length=limit)["input_ids"]
            piece = [piece[at] for at in np.argsort([-len(row) for row in tokens], kind="stable")]
            size = self.options.batch_size
            batches = (piece[at : at + size] for at in range(0, len(piece), size))
            vectors = np.concatenate(
                [self.model.encode(batch, batch_size=size) for batch in batches]
            )
            vectors = vectors.astype(np.float32)
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
            log.info("embedded %d of %d new texts", start + len(piece), len(texts))
            yield piece, pl.Series(vectors)

    @cached_property
    def model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        from sidpath.hardware import pick_device, pick_dtype

        options, device = self.options, pick_device(self.options.device)
        try:
            model = SentenceTransformer(
                options.model, device=str(device), revision=options.revision
            )
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"Cannot load embed.model '{options.model}': {reason}") from None
        model.max_seq_length = min(options.max_tokens, model.max_seq_length or options.max_tokens)
        return model.to(pick_dtype(device, options.precision))
