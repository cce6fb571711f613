"""The BART-style decoder: it reads the query's six facets and writes a SID, a token at a time."""

from typing import cast

import torch
from torch import Tensor, nn

from sidpath.models.layers import Dropout, small_table
from sidpath.models.options import SearcherOptions
from sidpath.models.towers import FACETS

HEADS = 4


class Layer(nn.Module):
    """Self-attention, cross-attention and a feed-forward block, each followed by its norm."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.own_query = nn.Linear(width, width)
        self.cross_query = nn.Linear(width, width)
        self.own_kv = nn.Linear(width, 2 * width)
        self.cross_kv = nn.Linear(width, 2 * width)
        self.own_out, self.cross_out = nn.Linear(width, width), nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))
        self.dropout = Dropout(dropout)

    def forward(self, x: Tensor, past: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        own = self.own_kv(x)[:, None]
        past = torch.cat([past.to(own.dtype), own], 1)
        x = self.norms[0](x + self.dropout(self.own_out(_attend(self.own_query(x), past))))
        x = self.norms[1](x + self.dropout(self.cross_out(_attend(self.cross_query(x), memory))))
        return self.norms[2](x + self.dropout(self.mlp(x))), past


class SidDecoder(nn.Module):
    def __init__(self, options: SearcherOptions) -> None:
        super().__init__()
        facet, width = options.facet_width, options.decoder_width
        self.read = nn.Sequential(nn.Linear(facet, width), nn.LayerNorm(width))
        self.embed = nn.Linear(facet, width)
        self.facet_places = small_table(FACETS, width, 0.5)
        self.token_places = small_table(FACETS, width, 0.1)
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(Layer(width, 0.1) for _ in range(options.decoder_layers))
        self.out = nn.Linear(width, facet)

    def start(self, facets: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Keys and values by layer: of each request's facets, and of its tokens, none so far."""
        memory = self.read(facets) + self.facet_places
        memories = [layer.cross_kv(memory) for layer in cast(list[Layer], self.layers)]
        return memories, [memory[:, :0] for memory in memories]

    def forward(self, previous: Tensor, request: Tensor, *cache: Tensor) -> tuple[Tensor, ...]:
        """Given the code of each beam's last token, a vector to score the next codes with.

        `cache` holds each layer's memory, then each one's past, which is also returned, extended.
        """
        memories, pasts = cache[: len(self.layers)], list(cache[len(self.layers) :])
        x = self.norm(self.embed(previous) + self.token_places[pasts[0].shape[1]])
        for at, layer in enumerate(self.layers):
            x, pasts[at] = layer(x, pasts[at], memories[at].index_select(0, request))
        return self.out(x).float(), *pasts


def _attend(query: Tensor, keys_and_values: Tensor) -> Tensor:
    """One query over at most six positions: too small for a matrix product to pay."""
    size = query.shape[1] // HEADS
    keys, values = keys_and_values.reshape(query.shape[0], -1, 2, HEADS, size).unbind(2)
    query = query.reshape(-1, 1, HEADS, size) * size**-0.5
    attention = (query * keys).sum(3, keepdim=True).softmax(1)
    return (attention * values).sum(1).flatten(1)
