"""Word evidence that steers the beam toward prefixes whose items share words with the query."""

from torch import Tensor

from sidpath.decoding.beam import Guide, PairTable
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged

MOST_POSTINGS = 2000  # of one word, shortest texts first, so that no query walks the catalogue
MOST_ITEMS = 400  # best matches of one query that steer


class WordGuide:
    def __init__(self, terms: Tensor, rarity: Tensor, trie: DeviceTrie) -> None:
        self.rarity, self.trie = rarity, trie
        lengths = (terms >= 0).sum(1)
        self.by_length = lengths.argsort(stable=True)
        self.brevity = (1 + lengths / lengths.float().mean().clamp(min=1)).rsqrt() * 2**0.5
        ordered = terms[self.by_length]
        keys = (ordered[ordered >= 0].long() << 32 | (ordered >= 0).nonzero()[:, 0]).unique()
        self.postings = Ragged.pairs(keys >> 32, self.by_length[keys & 0xFFFFFFFF], len(rarity))

    def __call__(self, queries: Tensor, weight: float) -> Guide:
        """A node's bonus is that of the best match beneath it."""
        request, word = (queries >= 0).nonzero()[:, 0], queries[queries >= 0].long()
        share = self.rarity[word] / (self.rarity[queries] * (queries >= 0)).sum(1)[request]
        first = self.postings.offsets[word]
        listed = Ragged.ranges(
            first, (self.postings.offsets[word + 1] - first).clamp(max=MOST_POSTINGS)
        )
        item = self.postings.column[listed.column]
        matches = PairTable(
            request[listed.row], item, share[listed.row] * self.brevity[item], "sum"
        )
        request, item, score = matches.entries()
        best = Ragged.pairs(request, item, len(queries)).top(score, MOST_ITEMS, ordered=False)
        path = self.trie.path_of(item[best])
        return PairTable(
            request[best, None], path, (score[best, None] * weight).expand_as(path), "amax"
        )
