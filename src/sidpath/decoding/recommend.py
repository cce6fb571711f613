"""Recommending with the default generator: the beam proposes leaves, and their items are scored."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.data.histories import Histories
from sidpath.decoding.beam import Beams, Decoder, Guide
from sidpath.decoding.histories import HistoryDecoder
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.tables import PairTable, grown
from sidpath.models.history_encoder import HistoryEncoder
from sidpath.models.marks import Marks
from sidpath.models.options import RecommenderOptions
from sidpath.runtimes import Graph

# A node's best item lies about this much of the node's spread beyond its mean, toward any query.
LEAF_REACH, BRANCH_REACH = 0.3, 0.6
PATH_SHARE = 0.15  # of its branch's log probability, in a leaf's score
# A branch's probability tells its mass. Its best item counts this much more in choosing beams.
BEST_ITEM = 2


class RecommendDecoder(HistoryDecoder):
    batch_beams = 16384

    def __init__(
        self,
        encoder: HistoryEncoder,
        nodes: Tensor,
        marks: Marks,
        trie: DeviceTrie,
        trending: Tensor,
        options: RecommenderOptions,
    ) -> None:
        """`nodes` holds the vector of each; a whole SID's is its item's."""
        super().__init__(trie, trending, options)
        self.nodes, self.marks, self.trained = nodes, marks, len(trie.path)
        self.bonus = nodes.new_zeros(len(nodes))  # added to each node's score
        leaves = torch.arange(*trie.levels[-3:-1], device=self.device)
        self.bonus[leaves] = self._reach(nodes[leaves], LEAF_REACH)
        means = nodes[: trie.prefixes].clone()  # without the vectors that branches add
        for level in reversed(range(trie.length - 2)):
            branches = torch.arange(*trie.levels[level : level + 2], device=self.device)
            trie.average(means, means, branches, level)
        self.branch_means = means[: trie.levels[-3]].clone()
        self.bonus[: trie.levels[-3]] = self._reach(self.branch_means, BRANCH_REACH)
        length = min(8, options.max_history)

        def example(rows: int) -> dict[str, Tensor]:
            position = torch.arange(length).repeat(rows, 1)
            vectors = torch.ones(rows, length, options.size).cumsum(2).sin()
            return {
                "vectors": vectors,
                "marks": position[..., None].repeat(1, 1, 2),
                "position": position,
            }

        axes = dict.fromkeys(example(1), ("requests", "history"))
        self.graphs = {
            "history-encoder": Graph(lambda _: encoder, example, axes, ["queries", "repeat"])
        }

    def ask(self, histories: Histories) -> tuple[Tensor, ...]:
        """Each history's queries, and what a seen item's score gains."""
        recent = histories.last(self.options.max_history)
        kinds = np.log2(recent.lengths.clip(min=8) - 0.5).astype(int)
        if kinds.min() == kinds.max():
            return self._encode(recent)
        groups = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]  # to spare padding
        back = self.tensor(np.concatenate(groups).argsort())
        parts = zip(*(self._encode(recent[rows]) for rows in groups), strict=True)
        return tuple(torch.cat(part)[back] for part in parts)

    def _encode(self, recent: Histories) -> tuple[Tensor, ...]:
        position = np.arange(-recent.lengths.max(), 0) + recent.lengths[:, None]
        position = position.clip(min=0)
        at = recent.start[:, None] + position
        vectors = F.embedding(self.trie.path[self.tensor(recent.items[at]), -1], self.nodes)
        marks = self.tensor(self.marks.of(recent, at, position))
        return self.graphs["history-encoder"](vectors, marks, self.tensor(position))

    def start(self, histories: Histories, include_seen: bool) -> tuple[Decoder, list[Guide]]:
        queries, repeat = self.ask(histories)

        def best_item(request: Tensor, node: Tensor) -> Tensor:
            if not len(node) or node[0] >= len(self.branch_means):
                return queries.new_zeros(())
            means = Ragged.pairs(request, node, len(queries)).dots(
                queries[:, -1], self.branch_means
            )
            return BEST_ITEM * (means + self.bonus.index_select(0, node))

        guides: list[Guide] = [best_item]
        if include_seen:
            request, item = map(self.tensor, histories.pairs())
            path, gain = self.trie.path[item], repeat[request, None]
            seen = PairTable(request, path[:, -1], gain, "amax")
            if (repeat > 0).any():  # the beam must reach what users come back to
                above = path[:, :-1]
                guides.append(
                    PairTable(request[:, None], above, gain.clamp(min=0).expand_as(above), "amax")
                )

        def decoder(level: int, beams: Beams, children: Ragged) -> Tensor:
            below = self.trie.length - 1 - level  # 1 among leaves, and 0 among items
            request = beams.request.index_select(0, children.row)
            asking = queries[:, level if below > 1 else -1]
            scores = Ragged.pairs(request, children.column, len(asking)).dots(asking, self.nodes)
            if below > 1:
                return children.log_softmax(scores)
            scores += self.bonus.index_select(0, children.column)
            if include_seen and not below:
                scores += seen(request, children.column)
            # The beam adds its own score to these. A leaf keeps a share of that, and an item none.
            return scores + ((PATH_SHARE * below - 1) * beams.score).index_select(0, children.row)

        return decoder, guides

    def place(self, items: Tensor, codes: Tensor, columns: dict[str, Tensor]) -> None:
        """Items join leaves that the model knows. Branches stay as they were trained."""
        leaves = self._enter(items, codes)[:, -2].unique()
        self.nodes, self.bonus = (grown(x, len(self.trie.token)) for x in (self.nodes, self.bonus))
        sids = self.trie.path[items, -1]
        self.nodes[sids] = columns["vector"]
        self.bonus[sids] = (items >= self.trained) * self.options.novelty
        self.trie.average(self.nodes, self.nodes, leaves, self.trie.length - 2)
        members = self.trie.members_of(leaves)
        newest = members.max(self.bonus[members.column])
        self.bonus[leaves] = self._reach(self.nodes[leaves], LEAF_REACH) + newest

    def _reach(self, means: Tensor, share: float) -> Tensor:
        spread = (1 - means.square().sum(1)).clamp(min=0).sqrt()
        return share / self.options.temperature * spread
