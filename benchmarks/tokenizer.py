"""The tree against its targets. Whole commands are timed, one after the other.

python benchmarks/tokenizer.py DATA/beauty [PART ...]

The large catalogues are synthetic: each item lies between a real item and one of its nearest
neighbours, plus noise. They take 1.5 GB of temporary disk per million.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from common import SIDPATH, run_until, show, timed

from sidpath import AdaptiveSilhouetteTree
from sidpath.data.vectors import read_weights
from sidpath.embedding.embeddings import Embeddings, unit
from sidpath.embedding.kmeans import kmeans
from sidpath.tokenizers import milp
from sidpath.tokenizers.assignment import assign_well
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.tokenizer import Tokenizer
from sidpath.tokenizers.tree import Tree

PEERS = [sys.executable, Path(__file__).with_name("peers.py")]


def tokenize(folder, source, *options):
    cost = timed(*SIDPATH, "tokenize", f"--embeddings={source}", f"--out={folder}/tree", *options)
    return cost, Tokenizer.load(folder / "tree").tree


def row(name, cost, tree):
    levels = [
        f"{tree.distortion(n):.4f} at {at.stop - at.start:,}" for n, at in enumerate(tree.levels)
    ]
    return {
        "": name,
        "Seconds": f"{cost[0]:.2f}",
        "Own MB": cost[1] >> 20,
        "Distortion at prefixes": "; ".join(levels),
    }


def against_the_paper(folder, vectors, rho, seeds):
    """Silhouette is nearly flat in K on text, so the tree's shape varies with the seed for both."""
    settings = ["length=4", "base=4096", "leaf_size=0", f"constraint={'v2' if rho else 'none'}"]
    files, rows = [folder / name for name in ("x.npy", "w.npy", "theirs.npy")], []
    for seed in range(seeds):
        options = [f"--set=build-tree.{setting}" for setting in (*settings, f"seed={seed}")]
        rows.append(
            row(
                f"sidpath, seed {seed}",
                *tokenize(folder, files[0], f"--weights={files[1]}", *options),
            )
        )
        cost = timed(*PEERS, "literal", *files[:2], rho, seed, files[2])
        rows.append(
            row(f"literal, seed {seed}", cost, Tree.of(np.load(files[2]), Points.of(vectors))[0])
        )
    show(rows)


def assignment(_, vectors, mass):
    """Real nodes: an item's nearest neighbours, their k-means centres, and a bound that binds."""
    rng, rows = np.random.default_rng(0), []
    for tightness in (0.5, 0.8, 0.95):
        gaps, missed = [], 0
        for case in range(20):
            n, k = int(rng.choice([40, 120, 400])), int(rng.integers(3, 11))
            near = (vectors @ vectors[rng.integers(len(vectors))]).argsort()[-n:]
            distances = Points.of(vectors[near]).distances_to(kmeans(vectors[near], k, case)[0])
            share, rho = mass[near] / mass[near].sum(), tightness / k
            weights = (np.maximum(share * n, 1e-3) if case % 2 else np.ones(n)).astype(np.float32)
            cost = distances * weights[:, None]
            if (exact := milp.solve(cost, share, rho, n, seconds=5, gap=1e-4)) is not None:
                fast = assign_well(distances, weights, share, rho, n)
                missed += np.bincount(fast, share, k).min() < rho - 1e-6
                gaps.append(cost[np.arange(n), fast].sum() / cost[np.arange(n), exact].sum() - 1)
        summary = {"Mean excess cost": f"{np.mean(gaps):.3%}", "Worst": f"{max(gaps):.3%}"}
        rows.append(
            {
                "k times rho": tightness,
                "Solved by CBC": len(gaps),
                "Infeasible for us": missed,
                **summary,
            }
        )
    show(rows)


def stability(_, vectors, mass):
    """Half of the items are listed. Each round, 5% of those leave and as many new ones arrive."""
    rng, rows = np.random.default_rng(0), []
    live, pool = np.split(rng.permutation(len(vectors)), [len(vectors) // 2])
    count, tree = len(live) // 20, AdaptiveSilhouetteTree(warm_start=True)
    tree.fit(vectors[live], sample_weight=mass[live], ids=live)
    kept = []
    for number in range(1, 21):
        live = np.append(rng.permutation(live)[count:], pool[:count])
        pool = pool[count:]
        ours = tree.fit(vectors[live], sample_weight=mass[live], ids=live).tokenizer_
        kept.append(1 - ours.about["churn"]["share"])
        if number in (1, 5, 10, 20):
            fresh = [
                AdaptiveSilhouetteTree(seed=seed).fit(vectors[live], sample_weight=mass[live])
                for seed in range(5)
            ]
            theirs = np.mean([each.tokenizer_.tree.distortion() for each in fresh])
            ratio = {
                "Distortion against 5 fresh builds": f"{ours.tree.distortion() / theirs - 1:+.1%}"
            }
            rows.append({"Rebuild": number, "Least share kept so far": f"{min(kept):.1%}", **ratio})
    show(rows)

    old, new = np.split(vectors, [len(vectors) * 9 // 10])
    show([placing("this catalogue", old, new)])


def placing(name, old, new):
    clock = [time.perf_counter()]
    built = AdaptiveSilhouetteTree().fit(old).tokenizer_
    clock.append(time.perf_counter())
    built.place(Points.of(new))
    building, placed = np.diff([*clock, time.perf_counter()]) * 1e6 / (len(old), len(new))
    return {
        "": name,
        "Building, µs per item": f"{building:.1f}",
        "Placing a tenth more": f"{placed:.2f}",
    }


def synthetic(file, vectors, count):
    rng = np.random.default_rng(0)
    near = np.concatenate(
        [(-part @ vectors.T).argpartition(50)[:, :50] for part in np.array_split(vectors, 20)]
    )
    noise = rng.normal(0, 0.15 / vectors.shape[1] ** 0.5, (100_000, vectors.shape[1])).astype(
        np.float32
    )
    made = np.lib.format.open_memmap(file, "w+", np.float32, (count, vectors.shape[1]))
    for part in np.array_split(made, count // 2000):
        one = rng.integers(len(vectors), size=len(part))
        mix = rng.random((len(part), 1), np.float32) / 2
        other = near[one, rng.integers(50, size=len(part))]
        part[:] = unit(
            vectors[one] * (1 - mix)
            + vectors[other] * mix
            + noise[rng.integers(len(noise), size=len(part))]
        )
    made.flush()
    return file


def million(folder, vectors, _):
    file = synthetic(folder / "million.npy", vectors, 10**6)
    ours = row("sidpath", *tokenize(folder, file))
    cost = timed(*PEERS, "faiss", file, folder / "theirs.npy")
    large = np.load(file, "r")
    show([ours, row("faiss", cost, Tree.of(np.load(folder / "theirs.npy"), Points.of(large))[0])])
    show([placing("900,000 items", large[:900_000], large[900_000:990_000])])


def ten_million(folder, vectors, _):
    files = {count: synthetic(folder / f"{count}.npy", vectors, count) for count in (10**7, 10**6)}
    show([row(f"{count:,} items", *tokenize(folder, files[count])) for count in sorted(files)])


PARTS = {
    "paper": lambda folder, vectors, _: against_the_paper(folder, vectors, 0.02, seeds=1),
    "unconstrained": lambda folder, vectors, _: against_the_paper(folder, vectors, 0, seeds=4),
    "assignment": assignment,
    "stability": stability,
    "million": million,
    "ten-million": ten_million,
}

data, *parts = sys.argv[1:]
made = run_until(
    "recommend", "embed", **{name: f"{data}/{name}.parquet" for name in ("items", "interactions")}
)
embeddings = Embeddings.load(made["embeddings"])
given = np.array(embeddings.vectors), read_weights(str(made["weights"]), embeddings.ids)
with TemporaryDirectory() as scratch:
    for name, array in zip(("x.npy", "w.npy"), given, strict=True):
        np.save(Path(scratch) / name, array)
    AdaptiveSilhouetteTree(rho=0.1).fit(given[0], sample_weight=given[1]).predict(
        -given[0]
    )  # compiles, once per machine
    for part in parts or PARTS:
        print(part)
        PARTS[part](Path(scratch), *given)
