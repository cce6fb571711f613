"""Searching: the beam proposes SIDs under the trie and the taxonomy, and their items are ranked."""

from collections.abc import Iterator, Sequence
from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.data.histories import Histories
from sidpath.decoding.beam import Beams, Guide, Hits, beam_search
from sidpath.decoding.ranking import Ranking
from sidpath.decoding.words import WordGuide
from sidpath.hardware import autocast
from sidpath.index.ragged import Ragged
from sidpath.index.tables import grown, roomy
from sidpath.models.quantizer import CATEGORY_LEVELS
from sidpath.models.reranker import Evidence, gather_evidence
from sidpath.models.search_graphs import search_graphs
from sidpath.models.searcher import Searcher, flat
from sidpath.models.towers import Inputs

BATCH_BEAMS = 8192  # requests times beam width, decoded together
BEAMS_PER_RESULT = 26
ITEMS_PER_BEAM = 2  # that are reranked
Order = Literal["reranked", "path"]


class SearchDecoder:
    @torch.no_grad()
    def __init__(self, model: Searcher) -> None:
        self.model, self.trie, self.options = model.eval(), model.trie, model.options
        self.device, self.items = model.sids.device, roomy(model.vectors)
        self.word_vectors = F.normalize(model.words.start + model.words.change)
        self.words = WordGuide(model.terms, model.words.rarity, self.trie)
        self.graphs = search_graphs(model)

    @torch.inference_mode()
    def rank(
        self,
        requests: Inputs,
        k: int,
        beam: int | None = None,
        order: Order | None = None,
        unwanted: Histories | None = None,
        guides: Sequence[Guide] = (),
    ) -> Ranking:
        """The k best items for each request."""
        k, order = min(k, len(self.items)), order or self.options.order
        beam = max(beam or min(self.options.beam, BEAMS_PER_RESULT * max(k, 10)), k)
        ranking = Ranking.empty(len(requests), k)
        for rows, hits, similarity in self.propose(requests, beam, order, unwanted, guides):
            if order == "path":
                score = hits.score + 1e-3 * similarity  # which orders the items of one SID
            else:
                score = self.model.reranker(self.evidence(requests.terms[rows], hits, similarity))
            ranking.fill(rows.numpy(), hits.rerank(score, k, len(rows)))
        return ranking

    @torch.no_grad()
    def propose(
        self,
        requests: Inputs,
        beam: int,
        order: Order,
        unwanted: Histories | None = None,
        guides: Sequence[Guide] = (),
    ) -> Iterator[tuple[Tensor, Hits, Tensor]]:
        """Batch by batch: the requests' rows, the beam's items and the towers' similarities."""
        # A category holds many SIDs, so with words to steer it a narrower beam serves there.
        steered, model = order == "reranked", self.model
        widths = [-(-beam // 4) if steered else beam] * CATEGORY_LEVELS + [beam] * CATEGORY_LEVELS
        for rows in (
            torch.arange(len(requests)).split(max(1, BATCH_BEAMS // beam)) if len(requests) else ()
        ):
            inputs = requests[rows].to(self.device)
            pooled = model.query_tower.pool(inputs.terms, model.words)
            (facets,) = self.graphs["query-tower"](pooled, *inputs.vectors)
            steering = [self.words(inputs.terms, self.options.steering)] if steered else []
            hits = self._beam(
                facets, widths, [*guides, *steering], unwanted and unwanted[rows.numpy()]
            )
            lists = hits.by_request(len(rows))
            similarity = lists.dots(flat(facets), self.items)
            for words in steering:  # SIDs may be crowded, and reranking is the dear part
                bonus = words(hits.request, self.trie.path[hits.item, -1])
                promise = similarity / self.options.temperature + bonus
                kept = lists.top(promise, ITEMS_PER_BEAM * beam, ordered=False)
                hits, similarity = hits[kept], similarity[kept]
            if len(hits.item):
                yield rows, hits, similarity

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

    def place(self, items: Tensor, codes: Tensor, columns: dict[str, Tensor]) -> None:
        """Take in new or changed items."""
        model, touched = self.model, self.trie.place(items, codes)
        terms = columns["terms"][
            :, : max(int((columns["terms"] >= 0).sum(1).max()), model.terms.shape[1])
        ]
        if wider := terms.shape[1] - model.terms.shape[1]:
            model.terms = F.pad(model.terms, (0, wider), value=-1)
        self.items, model.terms = (grown(x, len(self.trie.path)) for x in (self.items, model.terms))
        self.items[items], model.terms[items] = columns["vector"], terms
        self.words.update(items, model.terms, model.words.rarity)
        if self.options.node_scores:
            model.beneath = grown(model.beneath, len(self.trie.token))
            for level in reversed(range(self.trie.length)):
                self.trie.average(model.beneath, self.items, touched[:, level].unique(), level)

    def add_words(self, terms: Tensor, start: Tensor, rarity: Tensor) -> None:
        model, words, count = self.model, self.model.words, int(terms.max()) + 1
        for learnt in (words.change, model.item_tower.word_bias, model.query_tower.word_bias):
            learnt.requires_grad_(False).data = grown(learnt.data, count)
        words.start, words.rarity = grown(words.start, count), grown(words.rarity, count)
        self.word_vectors = grown(self.word_vectors, count)
        words.start[terms], words.rarity[terms] = start.half(), rarity
        self.word_vectors[terms] = F.normalize(start)

    def _beam(
        self, facets: Tensor, widths: list[int], guides: list[Guide], unwanted: Histories | None
    ) -> Hits:
        with autocast(self.device, self.options.decode_precision):
            memories, pasts = self.model.decoder.start(facets)

            def decoder(level: int, beams: Beams, children: Ragged) -> Tensor:
                def step(previous: Tensor) -> Tensor:
                    cache = [*memories, *(past.index_select(0, beams.origin) for past in pasts)]
                    change, *pasts[:] = self.graphs["decoder-step"](previous, beams.request, *cache)
                    return change

                return self.model.log_probabilities(
                    level, facets, step, beams.request, beams.node, children
                )

            return beam_search(
                self.trie, decoder, len(facets), widths, guides, [unwanted] if unwanted else []
            )
