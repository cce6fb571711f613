"""Judging a set of SIDs by itself: distortion, balance, collisions, and what shared tokens mean."""

from itertools import product
from typing import Any

import numpy as np
from scipy import sparse

from sidpath.errors import InputError
from sidpath.tokenizers.slots import prefix_keys
from sidpath.tokenizers.tokenizer import Tokenizer

LONGEST = 8  # tokens; the masks of a SID number two to the power of its length
SAMPLE = 50_000


def describe(tokenizer: Tokenizer, mass: np.ndarray) -> dict[str, Any]:
    """All of it concerns the prefix before the final rank, which every method adds alike."""
    tree, sizes = tokenizer.tree, tokenizer.tree.size[tokenizer.tree.levels[-1]]
    shares = np.bincount(tokenizer.codes[:, 0], mass if mass.any() else None)
    shares = shares[np.bincount(tokenizer.codes[:, 0]) > 0] / shares.sum()
    return {
        "prefixes": " / ".join(f"{at.stop - at.start:,}" for at in tree.levels),
        "distortion": tree.distortion(),
        "balance": float(1 / (shares**2).sum() / len(shares)),
        "colliding items": float(sizes[sizes > 1].sum() / sizes.sum()),
        "largest leaf": int(sizes.max()),
    }


def mask_similarity(codes: np.ndarray, vectors: np.ndarray) -> list[dict[str, Any]]:
    """For each mask, the mean cosine of the pairs of items that share exactly its tokens.

    `vectors` are of unit length. No pair is visited: a group's cosines sum to the squared length
    of its sum, and inclusion-exclusion turns "at least these tokens" into "exactly these".
    """
    n, length = codes.shape
    if length > LONGEST:
        raise InputError(
            f"SIDs of {length} tokens are too long to diagnose; the limit is {LONGEST}."
        )
    vectors, totals = vectors.astype(np.float64), np.zeros((2,) * length + (2,))  # pairs, cosines
    masks, own = list(product((1, 0), repeat=length)), (vectors**2).sum(1)
    for mask in masks:
        _, group, sizes = np.unique(
            prefix_keys(codes[:, np.array(mask, bool)]), return_inverse=True, return_counts=True
        )
        rows = np.flatnonzero(sizes[group] > 1)
        _, group = np.unique(group[rows], return_inverse=True)
        sums = (
            sparse.csr_array((np.ones(len(rows)), (group, rows)), (len(rows), n))[
                : (sizes > 1).sum()
            ]
            @ vectors
        )
        totals[mask] = (sizes * (sizes - 1)).sum(), (sums**2).sum() - own[rows].sum()
    found = {"any pair": totals[masks[-1]].copy()}
    for axis in range(length):
        side = np.moveaxis(totals, axis, 0)
        side[0] -= side[1]
    found |= {"".join(map(str, mask)): totals[mask] for mask in masks}
    return [
        {"mask": mask, "pairs": round(pairs / 2), "mean cosine": float(cosines / pairs)}
        for mask, (pairs, cosines) in found.items()
        if pairs > 0.5
    ]
