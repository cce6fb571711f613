"""Reranking the beam's items by the towers' similarity and by how the query's words match."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from sidpath.index.ragged import Ragged
from sidpath.models.options import SearcherOptions

WORD_FEATURES, ITEM_FEATURES, HIDDEN = 11, 6, 32


@dataclass(frozen=True)
class Evidence:
    """What is known of each hit. `words` has a row for each word of each hit's query."""

    items: Tensor  # [hits, ITEM_FEATURES]; the first two are similarity and word overlap
    words: Tensor  # [rows, WORD_FEATURES]; the first is the word's share of its query's rarity
    hit: Tensor  # [rows]


def gather_evidence(
    hits: Ragged,
    similarity: Tensor,
    path: Tensor,
    queries: Tensor,
    terms: Tensor,
    rarity: Tensor,
    word_vectors: Tensor,
) -> Evidence:
    """`hits` lists each query's items. `queries` and `terms` are padded with -1."""
    asked = queries >= 0
    count, (owner, place) = asked.sum(1), asked.nonzero().T
    word = queries[asked].long()
    share = rarity[word] / (rarity[queries] * asked).sum(1)[owner]
    pairs = Ragged.ranges((count.cumsum(0) - count)[hits.row], count[hits.row])
    hit, at = pairs.row, pairs.column

    texts = terms.index_select(0, hits.column)
    length = (texts >= 0).sum(1)
    texts = texts[:, : int(length.max().clamp(min=2))]
    used, slot = texts.unique(return_inverse=True)
    cosines = (word_vectors[word] @ word_vectors[used].T).float().masked_fill(used < 0, 0)
    nearest = cosines.take(slot.index_select(0, hit) + at[:, None] * len(used)).amax(1)

    texts = texts.index_select(0, hit)
    match = texts == word[at, None]
    found, first = match.max(1)
    before = torch.where(place > 0, word.roll(1), -2)
    follows = (match[:, 1:] & (texts[:, :-1] == before[at, None])).any(1)
    words = [
        share[at],
        found,
        follows,
        nearest,
        found * first / length[hit].clamp(min=1),
        found / (1 + first),
        match.sum(1) > 1,
        rarity[word][at] / 10,
        (place == 0)[at],
        (place == count[owner] - 1)[at],
        1 / count[owner][at],
    ]
    overlap = pairs.sum(share[at] * found)
    items = [
        similarity,
        overlap,
        (similarity - hits.max(similarity)[hits.row]) * 5,
        overlap - hits.max(overlap)[hits.row],
        path.clamp(min=-30) / 10,
        length.log1p() - 3,
    ]
    return Evidence(torch.stack(items, 1), torch.stack(words, 1), hit)


class Reranker(nn.Module):
    """A fixed blend of similarity and overlap, plus a small learnt correction that starts at 0."""

    def __init__(self, options: SearcherOptions) -> None:
        super().__init__()
        self.options = options
        self.word = nn.Sequential(nn.Linear(WORD_FEATURES, HIDDEN), nn.ReLU())
        self.item = nn.Linear(ITEM_FEATURES + HIDDEN, HIDDEN)
        self.out = nn.Linear(ITEM_FEATURES + HIDDEN, 1, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, evidence: Evidence) -> Tensor:
        items, words = evidence.items, evidence.words
        weighted = self.word(words) * (words[:, :1] + words[:, -1:])
        pooled = weighted.new_zeros(len(items), HIDDEN).index_add(0, evidence.hit, weighted)
        hidden = self.item(torch.cat([items, pooled], 1)).relu()
        blend = items[:, 0] / self.options.temperature + items[:, 1] * self.options.word_weight
        return blend + self.out(torch.cat([items, hidden], 1))[:, 0].float()
