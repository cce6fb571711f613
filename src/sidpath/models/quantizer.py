"""The semi-supervised hierarchical quantizer: a codebook for each facet."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath import ranks
from sidpath.models.options import SearcherOptions

CATEGORY_LEVELS = 3
LEVEL_WEIGHTS = (1.0, 0.8, 0.6)  # of the category loss
SINKHORN_ROUNDS = 3
DEAD = 0.03  # a code in less use than this, against the level's mean, starts afresh


class Quantizer(nn.Module):
    counts: Tensor  # [codes of every level] moving average of each code's use
    parents: Tensor  # [category codes] the parent's token; 0 at the first level

    def __init__(self, sizes: list[int], options: SearcherOptions) -> None:
        super().__init__()
        self.sizes, self.options = sizes, options
        # Moved by a moving average rather than by gradients.
        self.codes = nn.Parameter(torch.zeros(sum(sizes), options.facet_width), requires_grad=False)
        self.register_buffer("counts", torch.ones(sum(sizes)))
        self.register_buffer(
            "parents", torch.zeros(sum(sizes[:CATEGORY_LEVELS]), dtype=torch.int64)
        )

    def book(self, level: int) -> Tensor:
        """[codes, width] of unit length."""
        return self.codes.split(self.sizes)[level]

    @torch.no_grad()
    def assign(self, facets: Tensor, labels: Tensor | None = None) -> Tensor:
        """[n, 6] tokens. A row of `labels` [n, 3] that is not -1 gives the first three.

        In training, Sinkhorn spreads each batch evenly over the codes of the later levels.
        """
        tokens: list[Tensor] = []
        for level in range(len(self.sizes)):
            cosines = self._cosines(facets, level, tokens[-1] if level else None)
            if level >= CATEGORY_LEVELS and self.training and self.options.sinkhorn:
                cosines = sinkhorn(cosines / self.options.sinkhorn)
            tokens.append(cosines.argmax(1))
            if labels is not None and level < CATEGORY_LEVELS:
                tokens[-1] = labels[:, level].where(labels[:, level] >= 0, tokens[-1])
        return torch.stack(tokens, 1)

    def category_loss(self, facets: Tensor, labels: Tensor) -> Tensor:
        """Cross-entropy of the labelled category at each level, among its parent's children."""
        labelled, labels = labels[:, 0] >= 0, labels.clamp(min=0)
        losses = [
            weight
            * F.cross_entropy(
                self._cosines(facets, level, labels[:, level - 1]) * self.options.code_scale,
                labels[:, level],
                reduction="none",
            )
            for level, weight in enumerate(LEVEL_WEIGHTS)
        ]
        return (torch.stack(losses).sum(0) * labelled).sum() / labelled.sum().clamp(min=1)

    def commitment_loss(self, facets: Tensor, tokens: Tensor) -> Tensor:
        """The paper's other term, which pulls codes to the facets, is what `update` does."""
        codes = self.codes[self._rows(tokens)]
        return self.options.commitment * (facets - codes).square().sum((1, 2)).mean()

    @torch.no_grad()
    def update(self, facets: Tensor, tokens: Tensor) -> None:
        """Move codes toward their facets, and restart dead ones. Every rank ends up the same."""
        rows, decay = self._rows(tokens).flatten(), self.options.code_decay
        batch = self.codes.new_zeros(len(self.codes), self.codes.shape[1] + 1)
        batch = ranks.total(batch.index_add_(0, rows, F.pad(facets.flatten(0, 1), (0, 1), value=1)))
        sums = (self.codes * self.counts[:, None]).lerp(batch[:, :-1], 1 - decay)
        counts = self.counts.lerp(batch[:, -1], 1 - decay).clamp(min=1e-6)
        codes = F.normalize(sums)
        for level in range(CATEGORY_LEVELS, len(self.sizes)):
            book, use = codes.split(self.sizes)[level], counts.split(self.sizes)[level]
            fresh = facets[torch.randint(len(facets), (len(book),), device=book.device), level]
            dead = use < DEAD * use.mean()
            book.copy_(ranks.first(fresh).where(dead[:, None], book))
            use.copy_(use.mean().where(dead, use))
        self.codes.data, self.counts = codes, counts  # new tensors: backward still needs the old

    def _cosines(self, facets: Tensor, level: int, parent: Tensor | None) -> Tensor:
        with torch.autocast(facets.device.type, enabled=False):
            cosines = facets[:, level] @ self.book(level).T
        if parent is not None and 0 < level < CATEGORY_LEVELS and self.options.path_constraint:
            parents = self.parents.split(self.sizes[:CATEGORY_LEVELS])[level]
            cosines = cosines.masked_fill(parents != parent[:, None], -torch.inf)
        return cosines

    def _rows(self, tokens: Tensor) -> Tensor:
        return tokens + tokens.new_tensor([0, *self.sizes[:-1]]).cumsum(0)


def sinkhorn(logits: Tensor) -> Tensor:
    """[n, codes] soft assignments in which each code gets an equal share of the batch."""
    plan = (logits - logits.amax(0)).exp()
    for _ in range(SINKHORN_ROUNDS):
        plan /= plan.sum(0)
        plan /= plan.sum(1, keepdim=True).clamp(min=1e-30)
    return plan
