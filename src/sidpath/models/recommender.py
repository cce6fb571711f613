"""The default generator as it trains: the item tower, the history encoder and their losses."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath import ranks
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.trie import Trie
from sidpath.models.contrastive import contrastive_loss
from sidpath.models.features import Catalogue
from sidpath.models.history_encoder import HistoryEncoder, visible
from sidpath.models.item_tower import ItemTower
from sidpath.models.layers import round_up
from sidpath.models.options import RecommenderOptions
from sidpath.models.row_table import RowTable

MARK_DROPOUT = 0.3  # of rows, so that a history with no times or weights is answered well too


@dataclass(frozen=True)
class Batch:
    """Windows of histories, laid end to end in rows."""

    items: Tensor  # [rows, width]
    position: Tensor  # [rows, width] within its own window
    targets: Tensor  # [rows, width] the next item
    marks: Tensor  # [rows, width, 2]
    weights: Tensor  # [rows, width] of each target; 0 on padding


class Recommender(nn.Module):
    beneath: Tensor  # [branches, width] mean vector of the items under each prefix above the leaves
    popularity: Tensor  # [items] share of the training events

    def __init__(
        self, catalogue: Catalogue, words: int, trie: Trie, options: RecommenderOptions
    ) -> None:
        super().__init__()
        self.options, self.catalogue, self.trie = options, catalogue, DeviceTrie(trie)
        (items, content), prefixes = catalogue.content.shape, self.trie.prefixes
        self.tower = ItemTower(content, words, prefixes, items, options)
        self.encoder = HistoryEncoder(trie.length, options)
        branches = self.trie.levels[-3]
        self.node_outputs = RowTable(branches, options.size, 0)
        self.register_buffer("beneath", torch.zeros(branches, options.size))
        self.register_buffer("popularity", torch.zeros(items), persistent=False)

    def item_vectors(self, items: Tensor) -> Tensor:
        ids = items.where(self.popularity[items] > 0, -1)
        return self.tower(self.catalogue, items, self.trie.path[items, :-1], ids)

    @torch.no_grad()
    def node_vectors(self) -> Tensor:
        """The mean of the items beneath each node; a branch adds a vector of its own."""
        nodes = self._means()
        nodes[: len(self.beneath)] += self.node_outputs.weight
        return nodes

    def settle(self) -> None:
        """Update `beneath`. A step reads it as a constant, so need not touch every item."""
        self.beneath = self._means()[: len(self.beneath)].clone()

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The losses of one batch."""
        width, device = batch.items.shape[1], batch.items.device
        slots, real = round_up(batch.weights.flatten().nonzero()[:, 0], 32)
        targets, weights = batch.targets.flatten()[slots], batch.weights.flatten()[slots] * real
        catalogue, negatives = len(self.popularity), self.options.negatives
        share = torch.randint(catalogue, (-(-negatives // ranks.count()),), device=device)
        drawn = ranks.gather(torch.cat([targets, share]))
        items, place = torch.cat([batch.items.flatten(), targets, drawn]).unique(
            return_inverse=True
        )
        inputs, wanted, _ = place.split([batch.items.numel(), len(targets), len(drawn)])
        items, real = round_up(items, 128)
        vectors = self.item_vectors(items)
        marks = batch.marks * (torch.rand(len(batch.marks), 1, 1, device=device) > MARK_DROPOUT)
        states = self.encoder.states(
            vectors.index_select(0, inputs).unflatten(0, (-1, width)), marks, batch.position
        )
        state = states.flatten(0, 1).index_select(0, slots)

        # Sampled softmax: a negative stands for 1 / (its chance of being in `items`) of its kind.
        draws = len(targets) * ranks.count()
        chance = -torch.expm1(-self.popularity[items] * draws - negatives / catalogue)
        row, earlier = visible(batch.position).flatten(0, 1)[slots].nonzero().T
        pairs = (row << 32 | inputs[slots[row] // width * width + earlier]).unique()
        row, seen = pairs >> 32, pairs & 0xFFFFFFFF
        bonus = (
            torch.cat([row, torch.arange(len(slots), device=device)]),
            torch.cat([seen, wanted]),
            torch.cat([self.encoder.repeat(state)[row, 0].float(), chance.log()[wanted]]),
        )
        item_loss = contrastive_loss(
            self.encoder.item_query(state), vectors, (real / chance).log(), wanted, weights, bonus
        )
        if self.trie.length == 2:
            return {"item": item_loss}
        # The path loss only has to get the right branches into the beam: half the batch is enough.
        half = len(slots) // 2
        path_loss = self._path_loss(state[:half], targets[:half], weights[:half])
        return {"item": item_loss, "path": path_loss * self.options.path_loss}

    def _path_loss(self, state: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
        """Cross-entropy of each token above the leaves, among its prefix's children."""
        path = self.trie.path[targets, :-2]
        children = self.trie.members_of(F.pad(path[:, :-1], (1, 0)).flatten())
        nodes, place = children.column.unique(return_inverse=True)
        logits = Ragged(children.offsets, children.row, place).dots(
            self.encoder.ask(state)[0][:, :-1].flatten(0, 1),
            self.beneath.index_select(0, nodes) + self.node_outputs(nodes),
        )
        chosen = children.log_softmax(logits)[children.column == path.flatten()[children.row]]
        return -(chosen.view_as(path).sum(1) * weights).sum() / weights.sum()

    @torch.no_grad()
    def _means(self) -> Tensor:
        vectors = self.beneath.new_empty(len(self.popularity), self.options.size)
        for items in torch.arange(len(vectors), device=vectors.device).split(4096):
            vectors[items] = self.item_vectors(items)
        return self.trie.means(vectors)
