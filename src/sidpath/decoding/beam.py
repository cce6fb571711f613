"""Beam search over the trie, for a whole batch of requests at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged


@dataclass(frozen=True)
class Beams:
    """The live prefixes of every request, request by request."""

    request: Tensor
    node: Tensor
    score: Tensor  # log probability of the prefix
    origin: Tensor  # position among the previous level's beams, for reordering a KV cache


@dataclass(frozen=True)
class Hits:
    """Items found, request by request."""

    request: Tensor
    entry: Tensor
    item: Tensor
    score: Tensor

    def __getitem__(self, which: Tensor) -> "Hits":
        return Hits(self.request[which], self.entry[which], self.item[which], self.score[which])

    def by_request(self, requests: int) -> Ragged:
        return Ragged.pairs(self.request, self.item, requests)

    def rerank(self, score: Tensor, k: int, requests: int) -> "Hits":
        """Each request's k best under a new score, best first."""
        best = self.by_request(requests).top(score, k)
        return Hits(self.request, self.entry, self.item, score)[best]


# (level, beams, the beams' children) -> the log probability of each child, given its beam
Decoder = Callable[[int, Beams, Ragged], Tensor]
# (requests, nodes) -> a bonus that counts when choosing beams but not in their scores; -inf bans
Guide = Callable[[Tensor, Tensor], Tensor]


def beam_search(
    trie: DeviceTrie,
    decoder: Decoder,
    requests: int,
    widths: Sequence[int],
    guides: Sequence[Guide] = (),
) -> Hits:
    """The items of the SIDs that survive `widths[level]` beams, with their log probabilities."""
    request = torch.arange(requests, device=trie.token.device)
    beams = Beams(request, request * 0, torch.zeros_like(request, dtype=torch.float32), request)
    for level, width in enumerate(widths):
        children = trie.children_of(beams.node)
        origin, node = children.row, children.column
        request = beams.request[origin]
        score = beams.score[origin] + decoder(level, beams, children)
        priority = sum((guide(request, node) for guide in guides), score)
        priority = priority.masked_fill(trie.available[node] == 0, -torch.inf)
        kept = Ragged.pairs(request, node, requests).top(priority, width, ordered=False)
        beams = Beams(request[kept], node[kept], score[kept], origin[kept])
        if not len(kept):
            break
    entries = trie.entries_of(beams.node)
    origin, entry = entries.row, entries.column
    hits = Hits(beams.request[origin], entry, trie.entry_item[entry], beams.score[origin])
    return hits[trie.listed[hits.item]]


class PairTable:
    """A value for some (request, number) pairs, and zero for the rest."""

    def __init__(self, request: Tensor, number: Tensor, values: Tensor, reduce: str) -> None:
        """Values of a repeated pair are combined by `reduce`, such as "sum" or "amax"."""
        keys, slot = (request << 32 | number).unique(return_inverse=True)
        self.keys = torch.cat([keys, keys.new_full((1,), torch.iinfo(torch.int64).max)])
        self.values = values.new_zeros(len(self.keys))
        self.values.scatter_reduce_(0, slot.flatten(), values.flatten(), reduce, include_self=False)

    def __call__(self, request: Tensor, number: Tensor) -> Tensor:
        keys = request << 32 | number
        slot = torch.searchsorted(self.keys, keys)
        return torch.where(self.keys[slot] == keys, self.values[slot], 0)

    def entries(self) -> tuple[Tensor, Tensor, Tensor]:
        """The requests, numbers and values, sorted."""
        return self.keys[:-1] >> 32, self.keys[:-1] & 0xFFFFFFFF, self.values[:-1]


def without(trie: DeviceTrie, request: Tensor, item: Tensor) -> Guide:
    """Ban each prefix that holds nothing but a request's unwanted items, so it takes no beam."""
    request, item = (pairs := (request << 32 | item).unique()) >> 32, pairs & 0xFFFFFFFF
    path = trie.path_of(item)
    unwanted = PairTable(
        request[:, None], path, trie.listed[item, None].expand_as(path).long(), "sum"
    )
    return lambda request, node: torch.where(
        unwanted(request, node) == trie.available[node], -torch.inf, 0.0
    )
