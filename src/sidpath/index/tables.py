"""Tables of tensors: those that grow by rows, and those keyed by a pair of numbers."""

import torch
from torch import Tensor


def grown(table: Tensor, rows: int, fill: float = 0) -> Tensor:
    """`table` with at least `rows` rows. Spare storage is kept, so that it is seldom copied."""
    if rows <= (old := len(table)):
        return table
    shape = (rows, *table.shape[1:])
    needed = torch.Size(shape).numel() * table.element_size()
    if not table.storage_offset() and table.untyped_storage().nbytes() >= needed:
        larger = table.new_empty(0).set_(table.untyped_storage(), 0, shape, ())
    else:
        spare = table.new_empty(rows + rows // 4 + 1024, *table.shape[1:])
        larger = spare[:rows]
        larger[:old] = table
    larger[old:] = fill
    return larger


def roomy(table: Tensor) -> Tensor:
    """A float32 copy that can grow in place. Its spare pages take no memory until they are used."""
    return grown(table[:0].float(), len(table)).copy_(table)


class PairTable:
    """A value for some (request, number) pairs, and zero for the rest."""

    def __init__(self, request: Tensor, number: Tensor, values: Tensor, reduce: str) -> None:
        """Values of a repeated pair are combined by `reduce`, such as "sum" or "amax"."""
        keys, slot = (request << 32 | number).unique(return_inverse=True)
        self.keys = torch.cat([keys, keys.new_full((1,), torch.iinfo(torch.int64).max)])
        self.values = values.new_zeros(len(self.keys))
        self.values.scatter_reduce_(0, slot.flatten(), values.flatten(), reduce, include_self=False)

    def __call__(self, request: Tensor, number: Tensor) -> Tensor:
        keys = request << 32 | number
        slot = torch.searchsorted(self.keys, keys)
        return torch.where(self.keys[slot] == keys, self.values[slot], 0)

    def entries(self) -> tuple[Tensor, Tensor, Tensor]:
        """The requests, numbers and values, sorted."""
        return self.keys[:-1] >> 32, self.keys[:-1] & 0xFFFFFFFF, self.values[:-1]
