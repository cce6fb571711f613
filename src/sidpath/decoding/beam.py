"""Beam search over the trie, for a whole batch of requests at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.data.histories import Histories
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.tables import PairTable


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
    item: Tensor
    score: Tensor

    def __getitem__(self, which: Tensor) -> "Hits":
        return Hits(self.request[which], self.item[which], self.score[which])

    def by_request(self, requests: int) -> Ragged:
        return Ragged.pairs(self.request, self.item, requests)

    def rerank(self, score: Tensor, k: int, requests: int) -> "Hits":
        """Each request's k best under a new score, best first."""
        return Hits(self.request, self.item, score)[self.by_request(requests).top(score, k)]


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
    unwanted: Sequence[Histories] = (),
) -> Hits:
    """The items of the SIDs that survive `widths[level]` beams, with their log probabilities.

    `unwanted` lists items for each request. A prefix with nothing else beneath it takes no beam.
    """
    request = torch.arange(requests, device=trie.token.device)
    beams = Beams(request, request * 0, torch.zeros_like(request, dtype=torch.float32), request)
    pairs = [torch.from_numpy(np.stack(each.pairs())) for each in unwanted if each.lengths.any()]
    bans = _Bans(trie, *torch.cat(pairs, 1).to(request.device)) if pairs else None
    for level, width in enumerate(widths):
        children = trie.members_of(beams.node)
        origin, node = children.row, children.column
        request = beams.request.index_select(0, origin)
        score = beams.score.index_select(0, origin) + decoder(level, beams, children)
        priority = sum((guide(request, node) for guide in guides), score)
        priority = priority.masked_fill(trie.available.index_select(0, node) == 0, -torch.inf)
        if bans:
            priority[bans.among(level, beams, children)] = -torch.inf
        kept = Ragged.pairs(request, node, requests).top(priority, width, ordered=False)
        beams = Beams(*(x.index_select(0, kept) for x in (request, node, score, origin)))
        if not len(kept):
            break
    items = trie.members_of(beams.node)
    hits = Hits(beams.request[items.row], items.column, beams.score[items.row])
    wanted = trie.listed[hits.item]
    return hits[wanted & (bans.items(hits.request, hits.item) == 0) if bans else wanted]


class _Bans:
    """The nodes that hold only a request's unwanted items."""

    def __init__(self, trie: DeviceTrie, request: Tensor, item: Tensor) -> None:
        self.items = PairTable(request, item, torch.ones_like(item), "amax")
        request, item, _ = self.items.entries()
        path, request = trie.path[item], request[:, None]
        beneath = PairTable(request, path, trie.listed[item, None].expand_as(path).long(), "sum")
        banned = beneath(request, path) == trie.available[path]
        self.levels = banned.any(0).tolist()
        self.nodes = PairTable(request, path, banned.long(), "amax")
        self.parents = PairTable(request, F.pad(path[:, :-1], (1, 0)), banned.long(), "amax")

    def among(self, level: int, beams: Beams, children: Ragged) -> Tensor:
        """Their positions among the beams' children. Few beams have any, so only those are read."""
        if not self.levels[level]:
            return children.column[:0]
        parents = self.parents(beams.request, beams.node).nonzero()[:, 0]
        first = children.offsets[parents]
        at = Ragged.ranges(first, children.offsets[parents + 1] - first).column
        return at[self.nodes(beams.request[children.row[at]], children.column[at]) > 0]
