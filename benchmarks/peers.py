"""What the tree is timed against, each as a whole command that ends by writing its tokens.

python benchmarks/peers.py literal X.npy W.npy RHO SEED OUT.npy
python benchmarks/peers.py faiss X.npy OUT.npy
"""

import math
import sys

import numpy as np

BASE, DEPTH = 4096, 3


def literal(vectors: np.ndarray, mass: np.ndarray, rho: float, seed: int) -> np.ndarray:
    """AST as its paper has it: V2 with scikit-learn and CBC, or no constraint if rho is 0."""
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_samples

    from sidpath.tokenizers.milp import solve

    rng, codes = np.random.default_rng(seed), np.zeros((len(vectors), DEPTH), np.int32)

    def split(x: np.ndarray, share: np.ndarray, k: int) -> np.ndarray | None:
        model = KMeans(k, n_init=10, max_iter=50, random_state=seed).fit(x)
        labels, centres = model.labels_, model.cluster_centers_
        for _ in range(3 if rho else 0):
            distances = (x**2).sum(1)[:, None] - 2 * x @ centres.T + (centres**2).sum(1)
            labels = distances.argmin(1)
            # Where the nearest centres keep the bound they are the optimum, so CBC is spared.
            if np.bincount(labels, share, k).min() < rho:
                labels = solve(distances * share[:, None] * len(x), share, rho, len(x), seconds=100)
            if labels is None:
                return None
            centres = np.stack(
                [np.average(x[labels == c], 0, share[labels == c]) for c in range(k)]
            )
        return labels

    def score(x: np.ndarray, share: np.ndarray, labels: np.ndarray) -> float:
        if len(x) <= 2000:
            return np.average(silhouette_samples(x, labels), weights=share if rho else None)
        drawn = rng.choice(len(x), 2000, replace=bool(rho), p=share if rho else None)
        return silhouette_samples(x[drawn], labels[drawn]).mean()

    def descend(rows: np.ndarray, level: int) -> None:
        x, share = vectors[rows], (mass[rows] + 1e-9) / (mass[rows] + 1e-9).sum()
        most = min(BASE, len(rows) - 1, math.floor(1 / rho) if rho else BASE)
        best, chosen, stale = -np.inf, None, 0
        for k in range(max(2, math.ceil(len(rows) / BASE ** (DEPTH - level))), most + 1):
            labels = split(x, share, k)
            found = -np.inf if labels is None or not labels.any() else score(x, share, labels)
            best, chosen, stale = (found, labels, 0) if found > best else (best, chosen, stale + 1)
            if stale == 5:
                break
        if chosen is not None:
            codes[rows, level] = chosen
            for child in np.unique(chosen) if level < DEPTH - 1 else ():
                descend(rows[chosen == child], level + 1)

    descend(np.arange(len(vectors)), 0)
    return codes


def residual_faiss(vectors: np.ndarray) -> np.ndarray:
    """Three levels of k-means with 256 codes, at faiss's defaults."""
    import faiss

    residuals, columns = np.array(vectors), []
    for level in range(3):
        model = faiss.Kmeans(vectors.shape[1], 256)
        model.train(residuals)
        columns.append(model.assign(residuals)[1])
        for start in range(0, len(vectors) if level < 2 else 0, 4096):
            residuals[start : start + 4096] -= model.centroids[columns[-1][start : start + 4096]]
    return np.stack(columns, 1)


if __name__ == "__main__":
    name, source, *rest, out = sys.argv[1:]
    given = np.load(source, "r")
    np.save(
        out,
        literal(given, np.load(rest[0]), float(rest[1]), int(rest[2]))
        if name == "literal"
        else residual_faiss(given),
    )
