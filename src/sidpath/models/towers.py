"""The symmetric context encoder: an item tower and a query tower, each giving six facets."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath.embedding.lexicon import ITEM_WORDS
from sidpath.index.ragged import Ragged, weighted_sums
from sidpath.models.layers import small_table
from sidpath.models.options import SearcherOptions

FACETS = 6
# Attention logits start at zero and must reach a few units, so they learn faster than vectors.
LOGIT_GAIN = 3


@dataclass(frozen=True)
class Inputs:
    """What a tower reads. A row of zeros in `vectors` is an input that is absent."""

    terms: Tensor  # [n, words], padded with -1
    vectors: list[Tensor]  # each [n, its size]; the first is the text's

    def __len__(self) -> int:
        return len(self.terms)

    def __getitem__(self, rows: Tensor) -> "Inputs":
        return Inputs(self.terms[rows], [vector.index_select(0, rows) for vector in self.vectors])

    def to(self, device: torch.device) -> "Inputs":
        return Inputs(self.terms.to(device), [vector.to(device) for vector in self.vectors])

    def then(self, terms: Tensor) -> "Inputs":
        """With more rows, which have nothing but words."""
        more = [F.pad(vector, (0, 0, 0, len(terms))) for vector in self.vectors]
        return Inputs(torch.cat([self.terms, terms]), more)


class WordTable(nn.Module):
    """Each term's vector from the text encoder, plus a learnt correction. Both towers share it."""

    start: Tensor
    rarity: Tensor  # inverse document frequency

    def __init__(self, terms: int, size: int) -> None:
        super().__init__()
        self.register_buffer("start", torch.zeros(terms, size, dtype=torch.float16))
        self.register_buffer("rarity", torch.ones(terms))
        self.change = nn.Parameter(torch.zeros(terms, size))

    def forward(self, terms: Tensor) -> Tensor:
        return self.start.index_select(0, terms) + self.change.index_select(0, terms)


class Tower(nn.Module):
    """Six learnt queries attend, first over the words, then over the words' sum and each input."""

    def __init__(self, terms: int, sizes: list[int], options: SearcherOptions) -> None:
        super().__init__()
        self.options, width = options, options.facet_width
        self.word_queries = nn.Parameter(torch.zeros(FACETS * width, FACETS))
        self.word_bias = nn.Parameter(torch.zeros(terms, FACETS))
        self.place_bias = nn.Parameter(torch.zeros(2, ITEM_WORDS, FACETS))  # from either end
        self.projections = nn.ParameterList(
            small_table(size, FACETS * width, 0.1 / (size * width) ** 0.5) for size in sizes
        )
        self.tags = nn.Parameter(torch.zeros(FACETS, width))
        self.input_bias = nn.Parameter(torch.zeros(1 + len(sizes), FACETS))
        self.context = nn.ModuleList(
            nn.TransformerEncoderLayer(width, 4, 4 * width, 0.1, batch_first=True, norm_first=True)
            for _ in range(options.context_layers)
        )

    def forward(self, inputs: Inputs, words: WordTable) -> Tensor:
        """[n, facets, width], each facet of unit length."""
        return self.mix(self.pool(inputs.terms, words), *inputs.vectors)

    def mix(self, pooled: Tensor, *vectors: Tensor) -> Tensor:
        """The facets, from the sums of the words' vectors and from the other inputs."""
        parts = [pooled, *((x @ w).float() for x, w in zip(vectors, self.projections, strict=True))]
        x = torch.stack(parts, 1).reshape(-1, len(parts), FACETS, self.options.facet_width)
        present = torch.stack([given.abs().sum(1) > 0 for given in (pooled, *vectors)], 1)
        logits = ((x * self.tags).sum(3) + self.input_bias) * LOGIT_GAIN
        attention = logits.masked_fill(~present[:, :, None], -1e4).softmax(1)
        facets = (attention[..., None] * x).sum(1)
        if self.context:
            # The facets stand after the inputs as the paper's [TAG] tokens do.
            tokens = torch.cat([x, (facets + self.tags)[:, None]], 1).flatten(1, 2)
            tokens = tokens * (FACETS * self.options.facet_width) ** 0.5
            absent = F.pad(~present, (0, 1)).repeat_interleave(FACETS, 1)
            for layer in self.context:
                tokens = layer(tokens, src_key_padding_mask=absent)
            facets = tokens[:, -FACETS:].float()
        return F.normalize(facets, dim=2)

    def pool(self, terms: Tensor, words: WordTable) -> Tensor:
        """[n, facets * width] weighted sums of word vectors, with no work on padding."""
        row, place = (terms >= 0).nonzero().T
        used, slot = terms[row, place].long().unique(return_inverse=True)
        bags, table = Ragged.pairs(row, slot, len(terms)), words(used)
        with torch.autocast(table.device.type, enabled=False):
            by_word = table @ self.word_queries + self.word_bias.index_select(0, used)
        logits = (
            by_word.index_select(0, slot)
            + self.place_bias[0].index_select(0, place)
            + self.place_bias[1].index_select(0, bags.offsets.diff()[row] - 1 - place)
        )
        weights = (logits * LOGIT_GAIN).clamp(max=20).exp() * words.rarity[used][slot, None]
        if self.training:
            weights = weights * (torch.rand(len(slot), 1, device=slot.device) > 0.05).clamp(
                min=1e-6
            )
        facet = torch.arange(FACETS, device=terms.device)[:, None]
        sums = weighted_sums(
            table.view(len(used) * FACETS, self.options.facet_width),
            F.pad((bags.offsets[:-1] + facet * len(slot)).flatten(), (0, 1)),
            (slot * FACETS + facet).flatten(),
            weights.T.flatten(),
        )
        return F.normalize(sums.unflatten(0, (FACETS, -1)).transpose(0, 1).flatten(1))
