"""The softmax loss of many queries against many shared candidates."""

import torch
from torch import Tensor


def contrastive_loss(
    queries: Tensor,
    keys: Tensor,
    bias: Tensor,
    wanted: Tensor,
    weights: Tensor,
    bonus: tuple[Tensor, Tensor, Tensor],
) -> Tensor:
    """Weighted mean cross-entropy of `wanted` under `queries @ keys.T + bias`.

    `bonus` holds rows, keys, and what to add to the logits there. The logits are the largest
    tensor of a step. Working out their gradient by hand, softmax minus one-hot, passes over
    them half as often as autograd does.
    """
    rows = torch.arange(len(queries), device=queries.device)
    weights, at, extra = weights / weights.sum(), bonus[:2], bonus[2]
    with torch.no_grad():
        logits = torch.addmm(bias, queries, keys.T)
        logits.index_put_(at, extra.to(logits.dtype), accumulate=True)
        error = logits.softmax(1, dtype=logits.dtype)
        loss = -(error[rows, wanted].float().clamp(min=1e-30).log() * weights).sum()
        error[rows, wanted] -= 1
        to_queries = error @ keys * weights[:, None]
        to_keys = ((queries * weights[:, None]).T @ error).T
        to_extra = error[at] * weights[at[0]]
    linear = (queries * to_queries).sum() + (keys * to_keys).sum() + (extra * to_extra).sum()
    return loss + (linear - linear.detach())
