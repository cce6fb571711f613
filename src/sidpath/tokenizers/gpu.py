"""Keeping the vectors on a GPU, for the passes over large nodes."""

import warnings
from dataclasses import replace
from pathlib import Path

from sidpath.tokenizers.points import Points

WORTHWHILE = 500_000  # items; for fewer, starting CUDA takes longer than the whole build


def on_device(points: Points, device: str) -> Points:
    if device == "cpu" or (
        device == "auto" and (len(points) < WORTHWHILE or not Path("/dev/nvidiactl").exists())
    ):
        return points
    import torch

    from sidpath.hardware import pick_device

    if (
        pick_device(device).type == "cpu"
        or points.matrix.nbytes > 0.8 * torch.cuda.mem_get_info()[0]
    ):
        return points
    with warnings.catch_warnings(action="ignore"):  # that the matrix is read-only
        return replace(points, resident=torch.from_numpy(points.matrix).cuda())
