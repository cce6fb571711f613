"""Turning items and requests into the towers' inputs."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.data.items import item_texts
from sidpath.data.requests import Requests
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.lexicon import Lexicon
from sidpath.embedding.query_encoder import QueryEncoder
from sidpath.errors import InputError
from sidpath.index.ragged import Ragged, weighted_sums
from sidpath.models.features import principal_axes
from sidpath.models.options import SearcherOptions
from sidpath.models.towers import FACETS, Inputs

HISTORY = 20  # clicks that the query tower reads
Scales = dict[str, list[float]]  # a numeric column's mean and spread, on a log scale


@dataclass(frozen=True)
class Columns:
    """The optional inputs that a model was trained with."""

    item_vectors: list[str]
    item_numbers: Scales
    query_numbers: Scales
    history: bool


@dataclass(frozen=True)
class SearchFeatures:
    lexicon: Lexicon
    columns: Columns
    mean: Tensor  # [d] of the items' text vectors
    word_mean: Tensor  # [d] of the terms'
    basis: Tensor  # see `facet_basis`

    @classmethod
    def fit(
        cls,
        items: pl.DataFrame,
        texts: np.ndarray,
        requests: Requests,
        encoder: Encoder,
        options: SearcherOptions,
    ) -> "SearchFeatures":
        def typed(dtype: type[pl.DataType]) -> list[str]:
            return [name for name, found in items.schema.items() if found == dtype]

        columns = Columns(
            typed(pl.Array) if options.item_vectors else [],
            _scales(items.select(typed(pl.Float64))) if options.item_numbers else {},
            _scales(requests.features) if options.query_numbers else {},
            options.history and bool(requests.histories.lengths.any()),
        )
        lexicon = Lexicon.build(item_texts(items), options.language)
        if not len(lexicon):
            raise InputError("No item has a word in its title or other text, so none can be found.")
        means = (
            torch.from_numpy(x.mean(0)) for x in (texts, encoder.encode(lexicon.terms["word"]))
        )
        mean, word_mean = means
        return cls(lexicon, columns, mean, word_mean, facet_basis(texts, options.facet_width))

    def words(self, encoder: Encoder, terms: pl.DataFrame, items: int) -> tuple[Tensor, Tensor]:
        """The starting vector and the rarity of some terms, in a catalogue of so many items."""
        vectors = torch.from_numpy(encoder.encode(terms["word"])) - self.word_mean
        counts = torch.tensor(terms["items"].to_list()).clamp(max=items)
        return F.normalize(vectors @ self.basis), ((items + 1) / (counts + 0.5)).log()

    def items(self, items: pl.DataFrame, texts: np.ndarray) -> Inputs:
        vectors = [torch.tensor(texts) - self.mean]
        for name in self.columns.item_vectors:
            if name not in items or items[name].has_nulls():
                raise InputError(
                    f"The model reads the vector column '{name}', which the items lack."
                )
            vectors.append(F.normalize(torch.tensor(items[name].to_numpy())))
        vectors += _numbers(items, len(items), self.columns.item_numbers)
        return Inputs(torch.from_numpy(self.lexicon.item_terms(item_texts(items))), vectors)

    def requests(
        self, requests: Requests, encoder: Encoder | QueryEncoder, item_texts: Tensor
    ) -> Inputs:
        """`item_texts` holds the items' centred text vectors, from which histories are made."""
        distinct = requests.queries.unique(maintain_order=True)
        terms, texts = self.lexicon.read(distinct, encoder.is_word)
        numbers = {query: row for row, query in enumerate(distinct)}
        rows = np.array([numbers[query] for query in requests.queries], np.int64)
        vectors = [
            torch.from_numpy(encoder.encode_queries(pl.Series(texts, dtype=pl.String))[rows])
            - self.mean
        ]
        if self.columns.history:
            recent = requests.histories.last(HISTORY)
            row, position = recent.flat()
            owner, clicked = map(torch.from_numpy, recent.pairs())
            bags = Ragged.pairs(owner, clicked, len(recent))
            weights = torch.from_numpy(0.9 ** (recent.lengths[row] - position)).float()
            vectors.append(
                F.normalize(weighted_sums(item_texts, bags.offsets, bags.column, weights))
            )
        vectors += _numbers(requests.features, len(requests), self.columns.query_numbers)
        return Inputs(torch.from_numpy(terms[rows]), vectors)


def facet_basis(texts: np.ndarray, width: int) -> Tensor:
    """[d, facets * width]: partly whitens text vectors and gives each facet a random share."""
    _, variance, axes = principal_axes(texts)
    scale = (variance + 0.03 * variance.mean() + 1e-12) ** -0.2
    scale /= np.sqrt(max((variance * scale**2).sum(), 1e-3))
    rotation = torch.nn.init.orthogonal_(torch.empty(len(scale), FACETS * width))
    return torch.from_numpy(axes * scale).float() @ rotation


def _log(name: str) -> pl.Expr:
    return pl.col(name).sign() * pl.col(name).abs().log1p()


def _scales(frame: pl.DataFrame) -> Scales:
    scales = {
        n: list(frame.select(a=_log(n).mean(), b=_log(n).std()).row(0)) for n in frame.columns
    }
    return {name: scale for name, scale in scales.items() if scale[1]}


def _numbers(frame: pl.DataFrame, rows: int, scales: Scales) -> list[Tensor]:
    """One input for all the numeric columns, if there are any. A missing number is the mean."""
    numbers = np.zeros((rows, len(scales)), np.float32)
    for at, (name, (mean, spread)) in enumerate(scales.items()):
        if name in frame:
            scaled = frame.select((_log(name) - mean) / spread).to_series()
            numbers[:, at] = scaled.fill_nan(None).fill_null(0).clip(-5, 5)
    return [torch.from_numpy(numbers) / len(scales) ** 0.5] if scales else []
