"""The unified generative retriever: two towers, the quantizer and the decoder, trained together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath import ranks
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.trie import Trie
from sidpath.models.contrastive import contrastive_loss
from sidpath.models.options import SearcherOptions
from sidpath.models.quantizer import Quantizer
from sidpath.models.reranker import Reranker
from sidpath.models.sid_decoder import SidDecoder
from sidpath.models.towers import FACETS, Inputs, Tower, WordTable


@dataclass(frozen=True)
class Shapes:
    items: int
    item_words: int
    terms: int
    item_inputs: list[int]
    query_inputs: list[int]
    codes: list[int]


@dataclass(frozen=True)
class Batch:
    """Query i is answered by item i. Items past the last query are only negatives."""

    queries: Inputs
    items: Inputs
    rows: Tensor  # [items] in the catalogue
    also_wanted: tuple[Tensor, Tensor]  # a query's other positives, which are not negatives
    item_labels: Tensor  # [items, 3] category tokens, or -1
    item_references: Tensor  # [items, 5, width]
    query_references: Tensor  # [real queries, 5, width]; they come first
    generate: bool  # whether the delayed start of generation has come
    frozen: bool  # whether the SIDs have stopped moving


class Searcher(nn.Module):
    vectors: Tensor  # [items, facets * width] as of the last `settle`
    sids: Tensor  # [items, 6]
    terms: Tensor  # [items, words]
    beneath: Tensor  # [nodes, facets * width] mean vector of the items under each node
    trie: DeviceTrie

    def __init__(self, shapes: Shapes, options: SearcherOptions) -> None:
        super().__init__()
        self.shapes, self.options, size = shapes, options, FACETS * options.facet_width
        self.words = WordTable(shapes.terms, size)
        self.item_tower = Tower(shapes.terms, shapes.item_inputs, options)
        self.query_tower = Tower(shapes.terms, shapes.query_inputs, options)
        self.quantizer = Quantizer(shapes.codes, options)
        self.decoder = SidDecoder(options)
        self.node_scales = nn.Parameter(torch.ones(2, FACETS))  # of a node's vector and its size
        self.reranker = Reranker(options).requires_grad_(False)  # fitted apart
        self.register_buffer("vectors", torch.zeros(shapes.items, size, dtype=torch.float16))
        self.register_buffer("sids", torch.zeros(shapes.items, FACETS, dtype=torch.int64))
        self.register_buffer(
            "terms", torch.zeros(shapes.items, shapes.item_words, dtype=torch.int32)
        )
        self.register_buffer("beneath", torch.zeros(0), persistent=False)
        self.regrows = self.register_load_state_dict_post_hook(Searcher._grow_trie)

    @torch.no_grad()
    def settle(self, items: Inputs, labels: Tensor, frozen: bool) -> None:
        """Encode the whole catalogue and, unless they are frozen, give it new SIDs."""
        for rows in torch.arange(len(items), device=self.sids.device).split(2048):
            facets = self.item_tower(items[rows], self.words)
            self.vectors[rows] = flat(facets).half()
            if not frozen:
                self.sids[rows] = self.tokens(facets, labels[rows])
        ranks.first(self.sids)  # rounding may differ between ranks' devices
        self._grow_trie()

    def tokens(self, facets: Tensor, labels: Tensor) -> Tensor:
        return self.quantizer.assign(facets, labels if self.options.label_tokens else None)

    def log_probabilities(
        self,
        level: int,
        facets: Tensor,
        step: Callable[[Tensor], Tensor],
        request: Tensor,
        nodes: Tensor,
        children: Ragged,
    ) -> Tensor:
        """The log probability of each child of `nodes`. `step` runs the decoder on their codes."""
        change = step(self.quantizer.book(level - 1)[self.trie.token[nodes]] * (level > 0))
        # Outputs are tied to the codebook, so a token that few queries led to still has a meaning.
        asking, book = change + facets[request, level], self.quantizer.book(level)
        tokens = self.trie.token[children.column]
        if not self.options.node_scores:
            logits = (asking * self.options.code_scale @ book.T).float()
            return logits.log_softmax(1)[children.row, tokens]
        logits = Ragged(children.offsets, children.row, tokens).dots(asking, book)
        by_request = Ragged.pairs(request[children.row], children.column, len(facets))
        likeness = by_request.dots(flat(facets), self.beneath) / self.options.temperature
        size = self.trie.size[children.column].clamp(min=1).log()
        scale = self.node_scales[:, level]
        return children.log_softmax(logits + likeness * scale[0] + size * scale[1])

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The paper's five losses, weighted. One whose weight is zero is not worked out."""
        options, quantizer = self.options, self.quantizer
        queries = self.query_tower(batch.queries, self.words)
        items = self.item_tower(batch.items, self.words)
        losses = {}
        if options.contrast_loss:
            losses["contrast"] = self._contrast_loss(queries, items, batch) * options.contrast_loss
        if options.distill_loss:
            sides = (items, batch.item_references), (queries, batch.query_references)
            gaps = [(1 - (x[: len(aim), :-1] * aim).sum(2)).sum(1).mean() for x, aim in sides]
            losses["distill"] = (gaps[0] + gaps[1]) * options.distill_loss
        if options.category_loss:
            category = quantizer.category_loss(items, batch.item_labels)
            losses["category"] = category * options.category_loss
        if options.generation_loss and batch.generate:
            generation = self._generation_loss(queries, batch.rows[: len(queries)])
            losses["generation"] = generation * options.generation_loss
        if options.codebook_loss:
            tokens = (
                self.sids[batch.rows] if batch.frozen else self.tokens(items, batch.item_labels)
            )
            losses["codebook"] = quantizer.commitment_loss(items, tokens) * options.codebook_loss
            if not batch.frozen:
                quantizer.update(items, tokens)
        return losses

    def _contrast_loss(self, queries: Tensor, items: Tensor, batch: Batch) -> Tensor:
        ones, keys = queries.new_ones, ranks.gather(flat(items))
        return contrastive_loss(
            flat(queries) / self.options.temperature,
            keys,
            ones(len(keys)),
            torch.arange(len(queries), device=queries.device),
            ones(len(queries)),
            (*batch.also_wanted, ones(len(batch.also_wanted[0])) * -1e4),
        )

    def _generation_loss(self, facets: Tensor, targets: Tensor) -> Tensor:
        path, (memories, pasts) = self.trie.path[targets], self.decoder.start(facets)
        request = torch.arange(len(path), device=path.device)

        def step(previous: Tensor) -> Tensor:
            change, *pasts[:] = self.decoder(previous, request, *memories, *pasts)
            return change

        total = facets.new_zeros(())
        for level, nodes in enumerate(F.pad(path[:, :-1], (1, 0)).T):
            children = self.trie.members_of(nodes)
            steps = self.log_probabilities(level, facets, step, request, nodes, children)
            total = total - steps[children.column == path[children.row, level]].mean()
        return total

    def adopt(self, trie: Trie) -> None:
        """Decode under `trie`, which holds the items of `vectors`."""
        self.trie = DeviceTrie(trie).to(self.sids.device)
        if self.options.node_scores:
            self.beneath = self.trie.means(self.vectors.float())

    def _grow_trie(self, *_: Any) -> None:
        self.adopt(Trie.build(self.sids.cpu().numpy()))


def flat(facets: Tensor) -> Tensor:
    """Unit vectors whose dot product is the mean cosine of the facets."""
    return facets.flatten(1) / FACETS**0.5
