"""Training the searcher: SIDs move, then they freeze, then the held-out clicks are learnt too."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath import ranks
from sidpath.data.clicks import hold_out
from sidpath.data.requests import Judged, Requests
from sidpath.data.vectors import rows_of
from sidpath.decoding.search import SearchDecoder
from sidpath.embedding.encoder import Encoder
from sidpath.evaluation.metrics import Truth
from sidpath.hardware import pick_device
from sidpath.models.search_features import SearchFeatures
from sidpath.models.searcher import Batch, Searcher, Shapes
from sidpath.models.towers import FACETS, Inputs
from sidpath.storage.location import Location
from sidpath.tokenizers.codebook import Codebook, Labels
from sidpath.training.loop import Task, fit
from sidpath.training.options import SearchTrainOptions
from sidpath.training.queries import Sampler, Side
from sidpath.training.reranker import fit_reranker

log = logging.getLogger(__name__)
RERANKER_REQUESTS = range(100, 2000)  # too few to fit it on, and more than it needs


class SearchTrainer:
    def __init__(
        self,
        items: pl.DataFrame,
        texts: np.ndarray,
        clicks: pl.DataFrame,
        codebook: Codebook,
        encoder: Encoder,
        options: SearchTrainOptions,
    ) -> None:
        self.clicks = clicks
        self.codebook = codebook
        self.encoder = encoder
        self.options = options
        self.train = clicks.filter(split="train")
        self.device = pick_device(options.device)
        torch.manual_seed(options.seed)
        requests = Judged.of(self.train, self.train).requests
        self.features = SearchFeatures.fit(items, texts, requests, encoder, options)
        inputs = self.features.items(items, texts)
        self.item_texts = inputs.vectors[0]
        self.items = self._side(inputs, codebook.items)
        self.model = self._new_model(inputs, self.inputs(requests[np.arange(1)])).to(self.device)

    def train_held_out(self, folder: Location) -> list[dict[str, float]]:
        options, train = self.options, self.train
        aside = train.select(hold_out(train, options.reranker_share, options.seed + 1) == "test")
        fold, _ = Judged.of(train.filter(aside.to_series()), train).sample(RERANKER_REQUESTS.stop)
        reranks = options.order == "reranked" and len(fold) >= RERANKER_REQUESTS.start
        task = self._task(train.filter(~aside.to_series()) if reranks else train, frozen=False)
        moving = replace(task, validate=self._validator())
        curve = fit(self.model, moving, options, folder / "moving.safetensors")
        if reranks:
            fit_reranker(self.model, self.inputs(fold.requests), Truth.of(fold))
        self._train_frozen(train, options.frozen, folder / "frozen.safetensors")
        return curve

    def train_final(self, folder: Location) -> None:
        log.info("learning the held-out clicks too")
        self._train_frozen(
            self.clicks.filter("final"), self.options.refit, folder / "final.safetensors"
        )

    @torch.no_grad()
    def agreement(self) -> dict[str, float]:
        """How often the item tower alone gives a labelled item its label's tokens."""
        model, labels = self.model, self.items.labels
        agrees = [
            model.quantizer.assign(model.item_tower(self.items.inputs[rows], model.words))[:, :3]
            == labels[rows]
            for rows in (labels[:, 0] >= 0).nonzero()[:, 0].split(2048)
        ]
        shares = torch.cat(agrees).float().mean(0).tolist()
        return {f"level {level}": share for level, share in enumerate(shares, 1)}

    def _train_frozen(self, clicks: pl.DataFrame, share: float, file: Location) -> None:
        epochs = math.ceil(self.options.epochs * share)
        log.info("SIDs frozen for %d epochs", epochs)
        options = self.options.model_copy(update={"epochs": epochs, "seed": self.options.seed + 1})
        fit(self.model, self._task(clicks, frozen=True), options, file)

    def _task(self, clicks: pl.DataFrame, frozen: bool) -> Task[Searcher]:
        options = self.options
        judged = self._with_keywords(Judged.of(clicks, clicks))
        queries = self.codebook.queries[
            rows_of(judged.requests.queries, self.codebook.queries.keys)
        ]
        sampler = Sampler(
            self.items, self._side(self.inputs(judged.requests), queries), judged.pairs
        )
        most = max(len(judged.pairs), len(self.items.inputs))
        size = options.batch_size or min(max(most // 32, 32), 512)
        steps = options.epoch_steps or min(max(most // size, 10), 2000)
        size = -(-size // ranks.count())
        sizes = size, round(size * options.synthetic), round(size * options.negatives)

        def epoch(_: np.random.Generator, number: int) -> list[Callable[[], Batch]]:
            start = 0 if frozen else options.generation_start * options.epochs * steps
            numbers = range(number * steps, (number + 1) * steps)
            return [partial(sampler.batch, *sizes, step >= start, frozen) for step in numbers]

        def settle(model: Searcher) -> None:
            model.settle(self.items.inputs, self.items.labels, frozen)

        return Task(epoch, settle, None, 2 * steps, 2 * steps)

    def _validator(self) -> Callable[[Searcher], float] | None:
        visible = self.clicks.filter(pl.col("split") != "test")
        valid, _ = Judged.of(visible.filter(split="valid"), visible).sample(
            self.options.validation_sample
        )
        if len(valid) < RERANKER_REQUESTS.start:
            return None
        inputs, truth = self.inputs(valid.requests), Truth.of(valid)
        return lambda model: float(truth.ndcg(SearchDecoder(model).rank(inputs, 10, 64), 10).mean())

    def _with_keywords(self, judged: Judged) -> Judged:
        """The LLM's keywords for an item are one more query for it."""
        keywords = self.codebook.keywords
        if not self.options.synthetic or keywords.is_empty():
            return judged
        return judged.then(keywords["keywords"], keywords["item"].to_numpy())

    def inputs(self, requests: Requests) -> Inputs:
        return self.features.requests(requests, self.encoder, self.item_texts)

    def _side(self, inputs: Inputs, labels: Labels) -> Side:
        tokens = torch.from_numpy(labels.tokens)
        named = [self._facet(self.codebook.books[at], at)[tokens[:, at]] for at in range(3)]
        described = [self._facet(labels.references[:, at], 3 + at) for at in range(2)]
        references = torch.stack(named + described, 1)
        references[:, :3] *= tokens[:, :, None] >= 0
        return Side(
            inputs.to(self.device), tokens.to(self.device), references.half().to(self.device)
        )

    def _facet(self, vectors: np.ndarray, level: int) -> Tensor:
        """Vectors of the text encoder, as an untrained tower would put them in one facet."""
        given = torch.tensor(vectors).float()
        basis = self.features.basis.chunk(FACETS, 1)[level]
        return F.normalize((given - self.features.mean) @ basis) * given.any(1, keepdim=True)

    @torch.no_grad()
    def _new_model(self, items: Inputs, query: Inputs) -> Searcher:
        """Untrained, it already ranks as the text encoder and its word vectors would."""
        terms, books = self.features.lexicon.terms, self.codebook.books
        item_sizes, query_sizes = ([v.shape[1] for v in side.vectors] for side in (items, query))
        shapes = Shapes(
            len(items),
            items.terms.shape[1],
            len(terms),
            item_sizes,
            query_sizes,
            list(map(len, books)),
        )
        model = Searcher(shapes, self.options)
        start, rarity = self.features.words(self.encoder, terms, len(items))
        model.words.start.copy_(start)
        model.words.rarity.copy_(rarity)
        model.terms.copy_(items.terms)
        for tower in (model.item_tower, model.query_tower):
            tower.projections[0].copy_(self.features.basis)
        model.quantizer.codes.copy_(
            torch.cat([self._facet(book, at) for at, book in enumerate(books)])
        )
        model.quantizer.parents.copy_(torch.from_numpy(self.codebook.parents))
        return model
