"""The default generator: a causal encoder with one position per item, decoding down the tree."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath import ranks
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged, weighted_sums
from sidpath.index.trie import Trie
from sidpath.models.contrastive import contrastive_loss
from sidpath.models.features import Catalogue
from sidpath.models.layers import Dropout, feed_forward, round_up, small_table
from sidpath.models.options import RecommenderOptions


@dataclass(frozen=True)
class Batch:
    """Windows of histories, laid end to end in rows."""

    items: Tensor  # [rows, width]
    position: Tensor  # [rows, width] within its own window
    targets: Tensor  # [rows, width] the next item, or -1 on padding


class ItemTower(nn.Module):
    """An item's vector: its content, its words, its tree nodes and, some of the time, its id."""

    content: Tensor
    word_offsets: Tensor
    words: Tensor
    popularity: Tensor

    def __init__(
        self, catalogue: Catalogue, vocabulary: int, trie: DeviceTrie, options: RecommenderOptions
    ) -> None:
        super().__init__()
        for name, tensor in vars(catalogue).items():
            self.register_buffer(name, tensor, persistent=False)
        items, dimensions = self.content.shape
        self.id_dropout = options.id_dropout
        self.project = nn.Sequential(
            Dropout(options.content_dropout), nn.Linear(dimensions, options.width, bias=False)
        )
        self.word_table = small_table(max(vocabulary, 1), options.width)
        self.word_dropout = Dropout(options.content_dropout)
        self.node_table = small_table(trie.first_sid, options.width)
        self.id_table = small_table(items, options.width)

    def forward(self, items: Tensor, trie: DeviceTrie) -> Tensor:
        first = self.word_offsets[items]
        count = self.word_offsets[items + 1] - first
        bags = Ragged.ranges(first, count)
        weights = self.word_dropout(count.float().rsqrt()[bags.row])
        own = self.id_table.index_select(0, items)
        if self.training:
            own = own * (torch.rand(len(items), 1, device=items.device) >= self.id_dropout)
        else:
            own = own * ((self.popularity[items, None] > 0) * (1 - self.id_dropout))
        return (
            self.project(self.content.index_select(0, items))
            + weighted_sums(self.word_table, bags.offsets, self.words[bags.column], weights)
            + F.embedding_bag(trie.path_of(items)[:, :-1], self.node_table, mode="sum")
            + own
        )


class Block(nn.Module):
    def __init__(self, options: RecommenderOptions) -> None:
        super().__init__()
        width, self.heads = options.width, options.heads
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Sequential(nn.Linear(width, width), Dropout(options.dropout))
        self.mlp = feed_forward(width, 2 * width, options.dropout)
        # A bias by distance stands in for positions. Heads start with memories of unlike length.
        slopes = torch.linspace(0, 1.5, self.heads)[:, None]
        self.recency = nn.Parameter(-slopes * torch.arange(1, options.max_history + 1).log())

    def forward(self, x: Tensor, distance: Tensor, mask: Tensor) -> Tensor:
        q, k, v = self.qkv(self.norm(x)).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        logits = q @ k.mT * q.shape[-1] ** -0.5 + (self.recency[:, distance] + mask)
        x = x + self.out((logits.softmax(-1) @ v).transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class Recommender(nn.Module):
    beneath: Tensor  # [nodes, width] mean unit vector of the items under each node

    def __init__(
        self, catalogue: Catalogue, vocabulary: int, trie: Trie, options: RecommenderOptions
    ) -> None:
        super().__init__()
        self.options, width = options, options.width
        self.trie = DeviceTrie(trie)
        self.tower = ItemTower(catalogue, vocabulary, self.trie, options)
        self.entry = nn.Sequential(nn.LayerNorm(width), Dropout(options.input_dropout))
        self.blocks = nn.ModuleList(Block(options) for _ in range(options.layers))
        self.norm = nn.LayerNorm(width)
        self.repeat = nn.Linear(width, 1)  # added to the score of an item in the history
        self.level_queries = nn.Linear(width, trie.length * width, bias=False)
        nn.init.zeros_(self.level_queries.weight)
        self.node_outputs = nn.Parameter(torch.zeros(self.trie.first_sid, width))
        self.register_buffer("beneath", torch.zeros(self.trie.nodes, width))

    @torch.no_grad()
    def item_vectors(self) -> Tensor:
        items = torch.arange(len(self.tower.content), device=self.beneath.device)
        return torch.cat([self.tower(part, self.trie) for part in items.split(16384)])

    def settle(self) -> None:
        """Update `beneath`. A step reads it as a constant, so need not touch every item."""
        self.beneath = self.trie.means(F.normalize(self.item_vectors()))

    def node_vectors(self, nodes: Tensor) -> Tensor:
        """A prefix is scored from the items beneath it and its own vector; a SID, by its item."""
        prefix = nodes < self.trie.first_sid
        own = self.node_outputs.index_select(0, nodes * prefix) * prefix[:, None]
        return self.beneath.index_select(0, nodes) + own

    def encode(self, vectors: Tensor, position: Tensor) -> Tensor:
        """[rows, length, width] states, each from its own window up to itself."""
        steps = torch.arange(position.shape[1], device=position.device)
        distance = steps[:, None] - steps
        mask = torch.where(_visible(position), 0.0, -torch.inf)[:, None]
        x = self.entry(vectors)
        for block in self.blocks:
            x = block(x, distance.clamp(min=0), mask)
        return self.norm(x)

    def item_query(self, state: Tensor) -> Tensor:
        return F.normalize(state, dim=-1) / self.options.temperature

    def path_queries(self, state: Tensor) -> Tensor:
        """[n, levels, width]"""
        shift = self.level_queries(state).unflatten(1, (self.trie.length, -1))
        return self.item_query(state)[:, None] + shift

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The losses of one batch."""
        width, device = batch.items.shape[1], batch.items.device
        slots, weights = round_up((batch.targets.flatten() >= 0).nonzero()[:, 0], 32)
        targets = batch.targets.flatten()[slots]
        catalogue, negatives = len(self.tower.content), self.options.negatives
        share = torch.randint(catalogue, (-(-negatives // ranks.count()),), device=device)
        drawn = ranks.gather(torch.cat([targets, share]))
        items, place = torch.cat([batch.items.flatten(), targets, drawn]).unique(
            return_inverse=True
        )
        inputs, wanted, _ = place.split([batch.items.numel(), len(targets), len(drawn)])
        items, real = round_up(items, 128)
        vectors = self.tower(items, self.trie)
        states = self.encode(
            vectors.index_select(0, inputs).unflatten(0, (-1, width)), batch.position
        )
        state = states.flatten(0, 1).index_select(0, slots)

        # Sampled softmax: a negative stands for 1 / (its chance of being in `items`) of its kind.
        draws = len(targets) * ranks.count()
        chance = -torch.expm1(-self.tower.popularity[items] * draws - negatives / catalogue)
        row, earlier = _visible(batch.position).flatten(0, 1)[slots].nonzero().T
        pairs = (row << 32 | inputs[slots[row] // width * width + earlier]).unique()
        row, seen = pairs >> 32, pairs & 0xFFFFFFFF
        bonus = (
            torch.cat([row, torch.arange(len(slots), device=device)]),
            torch.cat([seen, wanted]),
            torch.cat([self.repeat(state)[row, 0].float(), chance.log()[wanted]]),
        )
        item_loss = contrastive_loss(
            self.item_query(state),
            F.normalize(vectors),
            (real / chance).log(),
            wanted,
            weights,
            bonus,
        )
        # The path loss only has to get the right leaves into the beam: half the batch is enough.
        half = len(slots) // 2
        path_loss = self._path_loss(state[:half], targets[:half], weights[:half])
        return {"item": item_loss, "path": path_loss * self.options.path_loss}

    def _path_loss(self, state: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
        """Cross-entropy of each token, among the children of the prefix before it."""
        path = self.trie.path_of(targets)
        children = self.trie.children_of(F.pad(path[:, :-1], (1, 0)).flatten())
        nodes, place = children.column.unique(return_inverse=True)
        logits = Ragged(children.offsets, children.row, place).dots(
            self.path_queries(state).flatten(0, 1), self.node_vectors(nodes)
        )
        chosen = children.log_softmax(logits)[children.column == path.flatten()[children.row]]
        return -(chosen.view_as(path).sum(1) * weights).sum() / weights.sum()


def _visible(position: Tensor) -> Tensor:
    """[rows, length, length]: whether the second slot is at or before the first, in its window."""
    steps = torch.arange(position.shape[1], device=position.device)
    distance = steps[:, None] - steps
    return (distance >= 0) & (distance <= position[:, :, None])
