"""Searching: the beam proposes SIDs under the trie and the taxonomy, and their items are ranked."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.decoding.beam import Beams, Guide, Hits, beam_search
from sidpath.decoding.ranking import Ranking
from sidpath.decoding.words import WordGuide
from sidpath.hardware import autocast
from sidpath.index.ragged import Ragged
from sidpath.models.quantizer import CATEGORY_LEVELS
from sidpath.models.reranker import Evidence, gather_evidence
from sidpath.models.searcher import Searcher, flat
from sidpath.models.towers import Inputs

BATCH_BEAMS = 8192  # requests times beam width, decoded together
Order = Literal["reranked", "path"]


class SearchDecoder:
    @torch.no_grad()
    def __init__(self, model: Searcher) -> None:
        self.model, self.trie, self.options = model.eval(), model.trie, model.options
        self.device, self.items = model.sids.device, model.vectors.float()
        self.word_vectors = F.normalize(model.words.start + model.words.change)
        self.words = WordGuide(model.terms, model.words.rarity, self.trie)

    @torch.no_grad()
    def rank(
        self,
        requests: Inputs,
        k: int,
        beam: int | None = None,
        order: Order | None = None,
        categories: np.ndarray | None = None,
    ) -> Ranking:
        """The k best items for each request. `categories` marks the allowed third tokens."""
        k, order = min(k, len(self.items)), order or self.options.order
        guides = [] if categories is None else [self._within(categories)]
        ranking = Ranking.empty(len(requests), k)
        for rows, hits, similarity in self.propose(
            requests, max(beam or self.options.beam, k), order, guides
        ):
            if order == "path":
                score = hits.score + 1e-3 * similarity  # which orders the items of one SID
            else:
                score = self.model.reranker(self.evidence(requests.terms[rows], hits, similarity))
            ranking.fill(rows.numpy(), hits.rerank(score, k, len(rows)))
        return ranking

    @torch.no_grad()
    def propose(
        self, requests: Inputs, beam: int, order: Order, guides: list[Guide]
    ) -> Iterator[tuple[Tensor, Hits, Tensor]]:
        """Batch by batch: the requests' rows, the beam's items and the towers' similarities."""
        # A category holds many SIDs, so with words to steer it a narrower beam serves there.
        steered = order == "reranked"
        widths = [-(-beam // 4) if steered else beam] * CATEGORY_LEVELS + [beam] * CATEGORY_LEVELS
        for rows in torch.arange(len(requests)).split(max(1, BATCH_BEAMS // beam)):
            inputs = requests[rows].to(self.device)
            facets = self.model.query_tower(inputs, self.model.words)
            steering = [self.words(inputs.terms, self.options.steering)] if steered else []
            hits = self._beam(facets, widths, guides + steering)
            if len(hits.item):
                yield rows, hits, hits.by_request(len(rows)).dots(flat(facets), self.items)

    def evidence(self, queries: Tensor, hits: Hits, similarity: Tensor) -> Evidence:
        model = self.model
        return gather_evidence(
            hits.by_request(len(queries)),
            similarity,
            hits.score,
            queries.to(self.device),
            model.terms,
            model.words.rarity,
            self.word_vectors,
        )

    def _beam(self, facets: Tensor, widths: list[int], guides: list[Guide]) -> Hits:
        with autocast(self.device, self.options.decode_precision):
            cache = self.model.decoder.start(facets)

            def decoder(level: int, beams: Beams, children: Ragged) -> Tensor:
                nonlocal cache
                steps, cache = self.model.log_probabilities(
                    level,
                    facets,
                    cache.reordered(beams.origin),
                    beams.request,
                    beams.node,
                    children,
                )
                return steps

            return beam_search(self.trie, decoder, len(facets), widths, guides)

    def _within(self, categories: np.ndarray) -> Guide:
        """Ban the prefixes that lead to no allowed category."""
        trie, paths = self.trie, self.trie.entry_path
        allowed = torch.as_tensor(categories, device=self.device)[
            trie.token[paths[:, CATEGORY_LEVELS - 1]]
        ]
        bonus = torch.full((trie.nodes,), -torch.inf, device=self.device)
        bonus[paths[allowed & trie.listed[trie.entry_item]]] = 0
        return lambda _, node: bonus[node]
