"""Exchanging tensors between the processes of a distributed run. Alone, each call is a no-op."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, distributed


@contextmanager
def joined(device: torch.device) -> Iterator[None]:
    """Join the group that torchrun's variables describe."""
    if device.type == "cuda":
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    yield
    distributed.barrier()
    distributed.destroy_process_group()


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


def gather(rows: Tensor) -> Tensor:
    """Every rank's rows, this rank's first. Gradients flow back to where each row came from."""
    if count() == 1:
        return rows
    lengths = torch.zeros(count(), dtype=torch.int64, device=rows.device)
    lengths[own()] = len(rows)
    before, after = int(total(lengths)[: own()].sum()), int(lengths[own() + 1 :].sum())
    blank = rows.new_zeros(1, *rows.shape[1:])
    spread = torch.cat(
        [blank.repeat_interleave(before, 0), rows, blank.repeat_interleave(after, 0)]
    )
    return _Total.apply(spread).roll(-before, 0)


class _Total(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, tensor: Tensor) -> Tensor:
        return total(tensor.clone())

    @staticmethod
    def backward(_: Any, *gradients: Tensor) -> Tensor:
        return total(gradients[0].clone(memory_format=torch.contiguous_format))
