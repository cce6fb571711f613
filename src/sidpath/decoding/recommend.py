"""Recommending from histories: the beam proposes, and the item-level score reranks."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.data.histories import Histories
from sidpath.decoding.beam import Beams, Hits, PairTable, beam_search, without
from sidpath.decoding.ranking import Ranking
from sidpath.index.ragged import Ragged
from sidpath.models.recommender import Recommender

BATCH_BEAMS = 16384  # requests times beam width, decoded together


class RecommendDecoder:
    """A trained model with its item and node vectors worked out once."""

    @torch.inference_mode()
    def __init__(self, model: Recommender) -> None:
        self.model, self.trie, self.options = model.eval(), model.trie, model.options
        self.device = model.beneath.device
        self.listed = int(self.trie.listed.sum())
        self.items = model.item_vectors()
        self.nodes = model.node_vectors(torch.arange(self.trie.nodes, device=self.device))

    @torch.inference_mode()
    def rank(
        self, histories: Histories, k: int, include_seen: bool = False, beam: int | None = None
    ) -> Ranking:
        """The k best items after each history. An empty history gets the most popular ones."""
        k = min(k, self.listed)
        beam = max(beam or self.options.beam, k)
        ranking = Ranking.empty(len(histories), k)
        order = histories.lengths.argsort(kind="stable")  # like lengths share a batch
        unknown, order = np.split(order, [np.count_nonzero(histories.lengths == 0)])
        if len(unknown):
            share, items = self.model.tower.popularity.where(self.trie.listed, -1).topk(k)
            ranking.item[unknown] = items.cpu().numpy()
            ranking.score[unknown] = share.clamp(min=1e-12).log().cpu().numpy()
        size = max(1, BATCH_BEAMS // beam)
        for start in range(0, len(order), size):
            rows = order[start : start + size]
            ranking.fill(rows, self._search(histories[rows], k, include_seen, beam))
        return ranking

    def states(self, histories: Histories) -> Tensor:
        """[requests, width] the encoder's state after each history."""
        recent = histories.last(self.options.max_history)
        steps = np.arange(recent.lengths.max())
        at = np.minimum(recent.start[:, None] + steps, recent.end[:, None] - 1)
        items, position, last = self._tensors(recent.items[at], steps[None], recent.lengths - 1)
        states = self.model.encode(F.embedding(items, self.items), position)
        return states[torch.arange(len(last), device=self.device), last]

    def _search(self, histories: Histories, k: int, include_seen: bool, beam: int) -> Hits:
        state = self.states(histories)
        queries = self.model.path_queries(state)
        seen = self._tensors(*histories.pairs())

        def decoder(level: int, beams: Beams, children: Ragged) -> Tensor:
            asking = queries[:, level].index_select(0, beams.request)
            return children.log_softmax(children.dots(asking, self.nodes))

        # The last token costs as much to score as the item does, so no item of a leaf is cut.
        widths = [beam] * (self.trie.length - 1) + [len(self.items)]
        guides = [] if include_seen else [without(self.trie, *seen)]
        hits = beam_search(self.trie, decoder, len(state), widths, guides)

        sids = Ragged.pairs(hits.request, self.trie.entry_path[hits.entry, -1], len(state))
        score = sids.dots(self.model.item_query(state), self.nodes)
        if include_seen:
            repeat = self.model.repeat(state)[seen[0], 0]
            score += PairTable(seen[0], seen[1], repeat, "amax")(hits.request, hits.item)
        return hits.rerank(score.lerp(hits.score, self.options.path_weight), k, len(state))

    def _tensors(self, *arrays: np.ndarray) -> list[Tensor]:
        return [torch.as_tensor(array, device=self.device) for array in arrays]
