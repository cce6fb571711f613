"""Unit vectors for texts, from a sentence-transformers model."""

import logging
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from sidpath.cache import TextCache
from sidpath.data.items import item_texts, without_vector
from sidpath.embedding.embeddings import unit
from sidpath.embedding.options import ENGLISH, MULTILINGUAL, EmbedOptions
from sidpath.errors import InputError
from sidpath.files import digest
from sidpath.options import unknown
from sidpath.storage.location import Location, stamp

log = logging.getLogger(__name__)
PIECE = 8192  # texts between saves to the cache
FOREIGN = 0.15  # the share of titles with other letters than English's that calls for MULTILINGUAL
LETTERS_PER_TOKEN = 32  # more than any token has, so that a long text can be cut before it is read


def for_titles(options: EmbedOptions, titles: pl.Series) -> EmbedOptions:
    """With `auto` settled."""
    if options.model != "auto":
        return options
    foreign = titles.str.contains(r"[\pL--[a-zA-Zµº]]").sum() > FOREIGN * len(
        titles.filter(titles != "")
    )
    return options.model_copy(update={"model": MULTILINGUAL if foreign else ENGLISH})


class Encoder:
    """The model, and torch with it, is loaded only once a text is missing from the cache."""

    def __init__(self, options: EmbedOptions, cache: Location | None) -> None:
        self.options = options = for_titles(options, pl.Series([""]))
        source = [options.model, options.revision, stamp(options.model)]
        name = digest([*source, options.max_tokens, options.precision])[:20]
        self.cache = cache and TextCache(cache / "embeddings" / name)

    def encode(self, texts: pl.Series) -> np.ndarray:
        """[texts, dimensions] float32."""
        if texts.is_empty():
            return self.encode(pl.Series([""]))[:0]
        if not self.cache:
            return self._compute(texts.to_list())
        return self.cache.values(texts, self._pieces).to_numpy(writable=True)

    def encode_items(self, items: pl.DataFrame) -> np.ndarray:
        """From their text, or from their own vector column if the options name one."""
        if (column := self.options.vector_column) is None:
            return self.encode(self.options.item_prefix + item_texts(items))
        columns = [
            name
            for name, dtype in items.schema.items()
            if dtype == pl.Array and not items[name].has_nulls()
        ]
        if column not in columns:
            raise unknown("vector column", column, columns)
        if len(lacking := without_vector(items, column)):
            raise InputError(
                f"Item '{lacking[0]}' has no vector in column '{column}', or only zeros."
            )
        return unit(items[column].to_numpy())

    def encode_queries(self, queries: pl.Series) -> np.ndarray:
        return self.encode(self.options.query_prefix + queries)

    def is_word(self, word: str) -> bool:
        """Whether the model's vocabulary has it whole, as it does not a misspelling."""
        return len(self.model.tokenizer.tokenize(word)) == 1

    def _pieces(self, texts: list[str]) -> Iterator[tuple[list[str], pl.Series]]:
        for start in range(0, len(texts), PIECE):
            piece = texts[start : start + PIECE]
            yield piece, pl.Series(self._compute(piece))
            if len(texts) > PIECE:
                log.info("embedded %d of %d new texts", start + len(piece), len(texts))

    def _compute(self, texts: list[str]) -> np.ndarray:
        texts = [text[: self.options.max_tokens * LETTERS_PER_TOKEN] for text in texts]
        # Batches of equal token counts waste nothing on padding, so sort by those, not by letters.
        tokens = self.model.tokenizer(texts, truncation=True, max_length=self.model.max_seq_length)
        order = np.argsort([-len(row) for row in tokens["input_ids"]], kind="stable")
        size = self.options.batch_size
        batches = (
            [texts[at] for at in order[start : start + size]]
            for start in range(0, len(texts), size)
        )
        vectors = np.concatenate([self.model.encode(batch, batch_size=size) for batch in batches])
        return unit(vectors.astype(np.float32))[order.argsort()]

    @cached_property
    def model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        from sidpath.hardware import pick_device, pick_dtype

        options, device = self.options, pick_device(self.options.device)
        # Its warning that bfloat16 may be slow on a CPU is what `pick_dtype` has seen to.
        logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
        try:
            model = SentenceTransformer(
                options.model, device=str(device), revision=options.revision
            )
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"Cannot load embed.model '{options.model}': {reason}") from None
        model.max_seq_length = min(options.max_tokens, model.max_seq_length or options.max_tokens)
        return model.to(pick_dtype(device, options.precision))
