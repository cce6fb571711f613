"""A catalogue's vocabulary, and reading queries in its spelling."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer

from sidpath.embedding.words import split_words

MOST_WORDS = 200_000
QUERY_WORDS = 16
ITEM_WORDS = 48


@dataclass
class Lexicon:
    """Words with one stem are one term. A term's number is its row in `terms`."""

    terms: pl.DataFrame  # stem, word (its commonest form), items (how many have it)
    pairs: pl.DataFrame  # first, second, items: terms that stand side by side
    language: str

    @classmethod
    def build(cls, texts: pl.Series, language: str) -> "Lexicon":
        found = _occurrences(texts, language)
        counts = found.group_by("stem", "word").agg(items=pl.col("text").n_unique())
        counts = counts.sort("items", "word", descending=True)
        terms = counts.group_by("stem", maintain_order=True).agg(
            pl.col("word").first(), pl.col("items").sum()
        )
        terms = terms.head(MOST_WORDS)
        numbered = found.join(terms.with_row_index("first"), "stem", "left", maintain_order="left")
        beside = numbered.select("first", second=pl.col("first").shift(-1).over("text"))
        pairs = beside.drop_nulls().group_by("first", "second").len("items").sort("first", "second")
        return cls(terms, pairs, language)

    def __len__(self) -> int:
        return len(self.terms)

    def lacking(self, texts: pl.Series) -> pl.DataFrame:
        """The new terms of more texts, each with the number that it would get as `term`."""
        found = Lexicon.build(texts, self.language).terms
        new = found.join(self.terms, "stem", "anti", maintain_order="left")
        return new.with_row_index("term", len(self))

    def add(self, terms: pl.DataFrame) -> None:
        """Take in what `lacking` gave, unless that has been done."""
        terms = terms.filter(pl.col("term") >= len(self))
        self._numbers.update(terms["stem", "term"].iter_rows())
        self._counts.extend(terms["items"])
        self._spelt.extend(word for word in terms["word"] if word.isalpha())
        self.terms = pl.concat([self.terms, terms.select(self.terms.columns)], rechunk=True)

    def item_terms(self, texts: pl.Series) -> np.ndarray:
        """[texts, at most ITEM_WORDS] terms, padded with -1."""
        found = _occurrences(texts, self.language).join(
            self.terms.with_row_index("term"), "stem", maintain_order="left"
        )
        text = found["text"].to_numpy()
        place = np.arange(len(text)) - text.searchsorted(text)
        terms = np.full((len(texts), place.max(initial=0) + 1), -1, np.int32)
        terms[text, place] = found["term"].to_numpy()
        return terms

    def read(
        self, queries: pl.Series, is_word: Callable[[str], bool]
    ) -> tuple[np.ndarray, list[str]]:
        """Each query's terms, padded with -1, and its text with the spelling put right.

        An unknown word that `is_word` vouches for is left as it is.
        """
        terms, texts = np.full((len(queries), QUERY_WORDS), -1, np.int32), []
        for row, (query, words) in enumerate(
            zip(queries, split_words(queries).to_list(), strict=True)
        ):
            words = words[: 4 * QUERY_WORDS]
            respelt = self._respell(words, is_word)
            known = [term for term in map(self._term, respelt) if term is not None][:QUERY_WORDS]
            terms[row, : len(known)] = known
            texts.append(query if respelt == words else " ".join(respelt))
        return terms, texts

    def save(self, folder: Path) -> None:
        self.terms.write_parquet(folder / "terms.parquet")
        self.pairs.write_parquet(folder / "term_pairs.parquet")

    @classmethod
    def load(cls, folder: Path, language: str) -> "Lexicon":
        names = ("terms.parquet", "term_pairs.parquet")
        terms, pairs = (pl.read_parquet(folder / name, glob=False) for name in names)
        return cls(terms, pairs, language)

    def _respell(self, words: list[str], is_word: Callable[[str], bool]) -> list[str]:
        """Join or split words where the catalogue mostly does, and mend those it lacks."""
        done: list[str] = []
        left = words[::-1]
        while left:
            word, after = left.pop(), left[-1] if left else ""
            if not word.isalpha() or len(word) > 30:
                done.append(word)
                continue
            if len(after) > 1 and self._count(word + after) > 2 * self._beside(word, after) + 1:
                done.append(word + left.pop())
                continue
            cuts = [(word[:at], word[at:]) for at in range(2, len(word) - 1)]
            cut = max(cuts, key=lambda halves: self._beside(*halves), default=("", ""))
            if self._beside(*cut) > 2 * self._count(word):
                done += cut
            elif self._count(word) or len(word) < 3 or is_word(word):
                done.append(word)
            else:
                done.append(self._nearest(word, done[-1] if done else "", after))
        return done

    def _nearest(self, word: str, before: str, after: str) -> str:
        """The likeliest term within a few edits, given its neighbours."""
        edits = 1 + (len(word) >= 5) + (len(word) >= 9)
        near = process.extract(word, self._spelt, scorer=OSA.distance, score_cutoff=edits, limit=50)

        def likelihood(match: tuple[str, float, int]) -> float:
            other, distance, _ = match
            context = math.log1p(self._beside(before, other) + self._beside(other, after))
            return (
                math.log1p(self._count(other)) / 2 + context + (other[0] == word[0]) - 4 * distance
            )

        return max(near, key=likelihood)[0] if near else word

    def _term(self, word: str) -> int | None:
        return self._numbers.get(self._stem(word))

    def _count(self, word: str) -> int:
        return 0 if (term := self._term(word)) is None else self._counts[term]

    def _beside(self, first: str, second: str) -> int:
        return self._pair_counts.get((self._term(first), self._term(second)), 0)

    @cached_property
    def _stem(self) -> Callable[[str], str]:
        return stemmer(self.language)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {stem: number for number, stem in enumerate(self.terms["stem"])}

    @cached_property
    def _counts(self) -> list[int]:
        return self.terms["items"].to_list()

    @cached_property
    def _pair_counts(self) -> dict[tuple[int | None, int | None], int]:
        return {(first, second): count for first, second, count in self.pairs.rows()}

    @cached_property
    def _spelt(self) -> list[str]:
        return [word for word in self.terms["word"] if word.isalpha()]


def stemmer(language: str) -> Callable[[str], str]:
    return str if language == "none" else Stemmer(language).stemWord


def _occurrences(texts: pl.Series, language: str) -> pl.DataFrame:
    """text, word and stem of the first words of each text, in order."""
    words = split_words(texts).list.head(ITEM_WORDS).alias("word").to_frame()
    words = words.with_row_index("text").explode("word").drop_nulls()
    distinct = words["word"].unique()
    stems = pl.Series(list(map(stemmer(language), distinct)), dtype=pl.String)
    return words.with_columns(stem=words["word"].replace(distinct, stems))
