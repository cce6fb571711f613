"""Settings that native libraries read as they load. The user's own values win."""

import os

DEFAULTS = {
    # OpenMP's threads would spin while they wait, which on shared cores is ten times slower.
    "GOMP_SPINCOUNT": "1000",
    # glibc would hand large tensors back to the system, and fault their pages in again each step.
    "MALLOC_MMAP_THRESHOLD_": str(2**28),
    "MALLOC_TRIM_THRESHOLD_": str(2**29),
    # oneDNN would keep 700 MB of kernels for shapes that never come back.
    "LRU_CACHE_CAPACITY": "256",
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "256",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
}


def apply_defaults() -> None:
    os.environ.update({name: os.environ.get(name, value) for name, value in DEFAULTS.items()})
