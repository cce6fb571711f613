"""New items descend the tree, and the recommender knows them by content until it retrains."""

from pathlib import Path

import numpy as np
import polars as pl
import torch

from sidpath.embedding.encoder import Encoder
from sidpath.index.patch import Patch
from sidpath.models.saved_recommender import load_tower
from sidpath.retrieval.recommend import RecommendRetriever
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.tokenizer import STILL_ITSELF, Tokenizer


class TreePlacer:
    def __init__(
        self, parts: dict[str, Path], retriever: RecommendRetriever, encoder: Encoder
    ) -> None:
        self.retriever, self.encoder = retriever, encoder
        self.tokenizer = Tokenizer.load(parts["tokenizer"])
        causal = retriever.decoder.options.generator == "causal"
        self.tower = load_tower(parts["model"]) if causal else None

    @torch.no_grad()
    def encode(self, items: pl.DataFrame, move: bool) -> Patch:
        vectors, old = self.encoder.encode_items(items), self.retriever.rows_of(items["item_id"])
        points, tree = Points.of(vectors), self.tokenizer.tree
        codes, stays = self.retriever.codes(old), old >= 0
        if move and stays.any():
            stays[stays] = tree.reach(points[stays], tree.find(codes[stays, :-1])) > STILL_ITSELF
        # The model has vectors only for the leaves that held items when it was trained.
        codes[~stays] = self.tokenizer.place(points[~stays], occupied=True)[0]
        columns = {"category": items["categories"], "codes": codes.astype(np.int32)}
        if self.tower:
            tower, features, _, learnt = self.tower
            ids = torch.from_numpy(np.where(stays & (old < len(learnt)), old, -1))
            ids = ids.where(learnt[ids], -1)
            prefixes = self.retriever.trie.find(torch.from_numpy(codes[:, :-1]).long())
            catalogue = features.catalogue(items, vectors, torch.device("cpu"))
            columns["vector"] = tower(catalogue, torch.arange(len(items)), prefixes, ids).numpy()
        return Patch(encoded=pl.DataFrame(columns))

    def apply(self, patch: Patch) -> None:
        self.retriever.apply(patch)
        self.tokenizer = self.tokenizer.patched(patch)
