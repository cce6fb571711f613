"""PLAIN's ablations and codebook health, with the paper's losses and ranking at a small size.

python benchmarks/ablations.py DATA/homedepot

Every token comes from the item tower, so that each loss can show in the SIDs.
"""

import sys
from dataclasses import replace
from tempfile import TemporaryDirectory

import numpy as np
from common import run_until, show

from sidpath.data.requests import Judged
from sidpath.decoding.search import SearchDecoder
from sidpath.embedding.embeddings import Embeddings
from sidpath.evaluation.codebook import collisions
from sidpath.evaluation.metrics import Truth
from sidpath.stages.embed import encoder_of
from sidpath.stages.presets import PRESETS
from sidpath.stages.snapshot import load_events, load_items
from sidpath.storage.location import locate
from sidpath.tokenizers.baselines import residual_kmeans
from sidpath.tokenizers.codebook import Codebook
from sidpath.tokenizers.vae import vae_codes
from sidpath.training.options import SearchTrainOptions
from sidpath.training.search import SearchTrainer

KEPT = ("category_loss", "codebook_loss", "distill_loss", "node_scores", "order", "negatives")
SMALL = {"epochs": 4, "epoch_steps": 100, "batch_size": 256, "label_tokens": False}
VARIANTS = {
    "PLAIN": {},
    "without distillation": {"distill_loss": 0},
    "without the codebook loss": {"codebook_loss": 0},
    "without the category loss": {"category_loss": 0},
    "without the contrastive loss": {"contrast_loss": 0},
    "without the path constraint": {"path_constraint": False},
    "plain VQ-VAE: no labels": {"distill_loss": 0, "category_loss": 0, "path_constraint": False},
}

tables = {name: f"{sys.argv[1]}/{name}.parquet" for name in ("items", "clicks")}
made = run_until("search", "build-codebook", **tables)
items = load_items(made["items"])
clicks = load_events(made["events"])
codebook = Codebook.load(made["codebook"])
texts = Embeddings.load(made["embeddings"]).vectors
encoder = encoder_of(made["embeddings"], "")
tested = Judged.of(clicks.filter(split="test"), clicks)
sizes = list(map(len, codebook.books))
truth = Truth.of(tested)
base = {name: PRESETS["paper"]["train-ugr"][name] for name in KEPT} | SMALL

rows, sids = [], {}
for name, change in VARIANTS.items():
    start, rng = codebook, np.random.default_rng(0)
    if "no labels" in name:
        start = replace(
            codebook, books=[texts[rng.integers(len(texts), size=size)] for size in sizes]
        )
    trainer = SearchTrainer(
        items,
        texts,
        clicks.filter(split="train"),
        start,
        encoder,
        SearchTrainOptions(**base | change),
    )
    with TemporaryDirectory() as scratch:
        trainer.train_held_out(locate(scratch))
    ranking = SearchDecoder(trainer.model).rank(trainer.inputs(tested.requests), 300, 300)
    metrics = {"Recall": truth.recall, "NDCG": truth.ndcg}
    rows.append(
        {"": name}
        | {
            f"{m}@{k}": f"{100 * f(ranking, k).mean():.1f}"
            for m, f in metrics.items()
            for k in (200, 300)
        }
    )
    sids[name] = trainer.model.sids.cpu().numpy()
show(rows)

health = {
    "RQ-KMeans": residual_kmeans(texts, sizes, balanced=False, seed=0),
    "RQ-VAE": vae_codes(texts, sizes, residual=True, seed=0, device="auto"),
    **{name: sids[name] for name in ("plain VQ-VAE: no labels", "PLAIN")},
}
rows = [{"": name} | collisions(codes) for name, codes in health.items()]
show([row | {"collision rate": f"{row['collision rate']:.1%}"} for row in rows])
