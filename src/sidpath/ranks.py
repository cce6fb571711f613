"""Exchanging tensors between the processes of a distributed run. Alone, each call is a no-op."""

from torch import Tensor, distributed


def count() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def own() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def total(tensor: Tensor) -> Tensor:
    """The sum over all ranks, in place."""
    if count() > 1:
        distributed.all_reduce(tensor)
    return tensor


def first(tensor: Tensor) -> Tensor:
    """The first rank's tensor, in place."""
    if count() > 1:
        distributed.broadcast(tensor, 0)
    return tensor
