"""Text as words."""

import numpy as np
import polars as pl

# Scripts written without spaces give one word per character.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
WORD = rf"[{UNSPACED}]|[\p{{L}}\p{{M}}--{UNSPACED}]+|\d+(?:[./]\d+)?"


def split_words(texts: pl.Series) -> pl.Series:
    """A list of lower-case words and numbers for each text."""
    return texts.fill_null("").str.normalize("NFKC").str.to_lowercase().str.extract_all(WORD)


def vocabulary(words: pl.Series, least: int, most: int) -> pl.Series:
    """The words of at least `least` texts, commonest first."""
    counts = words.list.unique().explode().drop_nulls().rename("word").value_counts()
    common = counts.filter(pl.col("count") >= least).sort("count", "word", descending=True)
    return common["word"].head(most)


def encode_words(words: pl.Series, known: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """Offsets per text, and the known words' numbers text by text."""
    found = (
        words.rename("word")
        .to_frame()
        .with_row_index("text")
        .explode("word")
        .join(known.rename("word").to_frame().with_row_index(), "word", maintain_order="left")
    )
    offsets = found["text"].to_numpy().searchsorted(np.arange(len(words) + 1))
    return offsets, found["index"].to_numpy().astype(np.int64)
