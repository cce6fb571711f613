"""The health of a set of SIDs."""

import numpy as np


def collisions(codes: np.ndarray) -> dict[str, float | int | str]:
    """From each item's tokens. The collision rate is the share of SIDs with several items."""
    _, items = np.unique(codes, axis=0, return_counts=True)
    return {
        "SIDs": len(items),
        "collision rate": float((items > 1).mean()),
        "mean items per SID": f"{items.mean():.2f}",
        "most items per SID": int(items.max()),
    }


def use_per_level(codes: np.ndarray, sizes: list[int]) -> list[dict[str, float | int]]:
    rows = []
    for level, (tokens, size) in enumerate(zip(codes.T, sizes, strict=True), 1):
        shares = np.unique(tokens, return_counts=True)[1] / len(tokens)
        effective = round(float(np.exp(-(shares * np.log(shares)).sum())))
        rows.append(
            {"level": level, "codes": size, "in use": len(shares) / size, "perplexity": effective}
        )
    return rows
