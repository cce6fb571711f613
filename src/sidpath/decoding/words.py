"""Word evidence that steers the beam toward prefixes whose items share words with the query."""

import torch
from torch import Tensor

from sidpath.decoding.beam import Guide
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.tables import PairTable, grown

MOST_POSTINGS = 2000  # of one word, shortest texts first, so that no query walks the catalogue
MOST_ITEMS = 400  # best matches of one query that steer


class WordGuide:
    """Items that change after it is built go to a second, small set of posting lists."""

    def __init__(self, terms: Tensor, rarity: Tensor, trie: DeviceTrie) -> None:
        self.trie, lengths = trie, (terms >= 0).sum(1)
        self.mean_length = lengths.float().mean().clamp(min=1)
        self.rarity, self.brevity = rarity, self._brevity(lengths)
        self.segment = torch.zeros_like(lengths)  # the set of lists that holds each item
        self.changed = lengths[:0]
        self.postings = [self._postings(terms, torch.arange(len(terms), device=terms.device))]

    def update(self, items: Tensor, terms: Tensor, rarity: Tensor) -> None:
        """`terms` and `rarity` are the whole tables, in which `items` have changed."""
        self.brevity, self.segment = (grown(x, len(terms)) for x in (self.brevity, self.segment))
        self.brevity[items], self.segment[items] = self._brevity((terms[items] >= 0).sum(1)), 1
        self.rarity, self.changed = rarity, torch.cat([self.changed, items]).unique()
        self.postings[1:] = [self._postings(terms, self.changed)]

    def _brevity(self, lengths: Tensor) -> Tensor:
        return (1 + lengths / self.mean_length).rsqrt() * 2**0.5

    def _postings(self, terms: Tensor, items: Tensor) -> Ragged:
        items = items[self.brevity[items].argsort(stable=True, descending=True)]
        ordered = terms[items]
        keys = (ordered[ordered >= 0].long() << 32 | (ordered >= 0).nonzero()[:, 0]).unique()
        # The last list is empty, and stands for words that came later.
        return Ragged.pairs(keys >> 32, items[keys & 0xFFFFFFFF], len(self.rarity) + 1)

    def __call__(self, queries: Tensor, weight: float) -> Guide:
        """A node's bonus is that of the best match beneath it."""
        request, word = (queries >= 0).nonzero()[:, 0], queries[queries >= 0].long()
        share = self.rarity[word] / (self.rarity[queries] * (queries >= 0)).sum(1)[request]
        found = []
        for segment, postings in enumerate(self.postings):
            first, last = (postings.offsets[word.clamp(max=postings.rows - 1) + n] for n in (0, 1))
            listed = Ragged.ranges(first, (last - first).clamp(max=MOST_POSTINGS))
            item = postings.column[listed.column]
            current = (self.segment[item] == segment) & self.trie.listed[item]
            found.append(torch.stack([listed.row, item])[:, current])
        at, item = torch.cat(found, 1)
        matches = PairTable(request[at], item, share[at] * self.brevity[item], "sum")
        request, item, score = matches.entries()
        best = Ragged.pairs(request, item, len(queries)).top(score, MOST_ITEMS, ordered=False)
        path = self.trie.path[item[best]]
        return PairTable(
            request[best, None], path, (score[best, None] * weight).expand_as(path), "amax"
        )
