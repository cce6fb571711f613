"""The softmax loss of many queries against many shared candidates."""

import torch
from torch import Tensor


def contrastive_loss(
    queries: Tensor,
    keys: Tensor,
    bias: Tensor,
    wanted: Tensor,
    at: tuple[Tensor, Tensor],
    bonus: Tensor,
) -> Tensor:
    """Mean cross-entropy of `wanted` under `queries @ keys.T + bias`, plus `bonus` at (row, key).

    The logits are the largest tensor of a step. Working out their gradient by hand, softmax
    minus one-hot, passes over them half as often as autograd does.
    """
    rows = torch.arange(len(queries), device=queries.device)
    with torch.no_grad():
        logits = torch.addmm(bias, queries, keys.T)
        logits.index_put_(at, bonus.to(logits.dtype), accumulate=True)
        error = logits.softmax(1, dtype=logits.dtype)
        loss = -error[rows, wanted].float().clamp(min=1e-30).log().mean()
        error[rows, wanted] -= 1
        gradients = error @ keys, (queries.T @ error).T, error[at]
    linear = sum((x * g).sum() for x, g in zip((queries, keys, bonus), gradients, strict=True))
    return loss + (linear - torch.as_tensor(linear).detach()) / len(rows)
