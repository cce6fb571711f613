"""What the decoders of both recommenders have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from sidpath.data.histories import Histories
from sidpath.decoding.beam import Beams, Decoder, Guide, beam_search
from sidpath.decoding.ranking import Ranking
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.tables import grown
from sidpath.models.options import RecommenderOptions
from sidpath.runtimes import Graph

UNPOPULAR = -27.0  # the log share of an item with no events


class HistoryDecoder(ABC):
    batch_beams: int  # requests times beam width, decoded together
    graphs: dict[str, Graph]

    def __init__(self, trie: DeviceTrie, trending: Tensor, options: RecommenderOptions) -> None:
        self.trie, self.options, self.device = trie, options, trie.token.device
        shares = trending.to(self.device).log().clamp(min=UNPOPULAR).repeat_interleave(trie.length)
        self.most_popular = shares.new_full((len(trie.token),), UNPOPULAR)  # beneath each node
        self.most_popular.scatter_reduce_(0, trie.path.flatten(), shares, "amax")

    @torch.inference_mode()
    def rank(
        self,
        histories: Histories,
        k: int,
        include_seen: bool = False,
        beam: int | None = None,
        unwanted: Histories | None = None,
        guides: Sequence[Guide] = (),
    ) -> Ranking:
        """The k best items after each history. An empty history gets the most popular ones."""
        k = min(k, len(self.trie.path))
        beam = max(beam or self.options.beam or 1, k)
        ranking = Ranking.empty(len(histories), k)
        widths = [beam] * (self.trie.length - 1) + [k]
        for rows in histories.batches(max(1, self.batch_beams // beam)):
            part = histories[rows]
            decoder, steering = (
                self.start(part, include_seen) if part.lengths[0] else (self._by_popularity, [])
            )
            lists = [part] * (not include_seen) + ([unwanted[rows]] if unwanted else [])
            hits = beam_search(self.trie, decoder, len(rows), widths, [*guides, *steering], lists)
            ranking.fill(rows, hits.rerank(hits.score, k, len(rows)))
        return ranking

    @abstractmethod
    def start(self, histories: Histories, include_seen: bool) -> tuple[Decoder, list[Guide]]:
        """Read a batch of histories, none of them empty."""

    def place(self, items: Tensor, codes: Tensor, columns: dict[str, Tensor]) -> None:
        """Take in new or changed items."""
        self._enter(items, codes)

    def _enter(self, items: Tensor, codes: Tensor) -> Tensor:
        paths = self.trie.place(items, codes)
        self.most_popular = grown(self.most_popular, len(self.trie.token), UNPOPULAR)
        return paths

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def _by_popularity(self, level: int, beams: Beams, children: Ragged) -> Tensor:
        return self.most_popular[children.column] - beams.score[children.row]
