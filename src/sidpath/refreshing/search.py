"""New items go through the item tower, whose tokens they take unless they have a category."""

from pathlib import Path

import polars as pl
import torch
from torch.nn import functional as F

from sidpath.data.items import item_texts
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.lexicon import ITEM_WORDS
from sidpath.index.patch import Patch
from sidpath.models.searcher import flat
from sidpath.retrieval.search import SearchRetriever
from sidpath.taxonomy.taxonomy import Levels, Taxonomy

STILL_ITSELF = 0.8  # the cosine with its old vector above which an item keeps its category


class TowerPlacer:
    def __init__(self, _: dict[str, Path], retriever: SearchRetriever, encoder: Encoder) -> None:
        self.retriever, self.encoder = retriever, encoder
        encoder.model = retriever.saved.encoder.model  # the release's own, so no hub is needed
        self.taxonomy = Taxonomy(retriever.saved.names[-1])

    @torch.no_grad()
    def encode(self, items: pl.DataFrame, move: bool) -> Patch:
        retriever, saved = self.retriever, self.retriever.saved
        model, features = saved.model, saved.features
        if len(words := features.lexicon.lacking(item_texts(items))):
            start, rarity = features.words(self.encoder, words, len(retriever.ids) + len(items))
            words = words.with_columns(start=pl.Series(start.numpy()), rarity=rarity.numpy())
            retriever.apply(Patch(words=words))
        inputs = features.items(items, self.encoder.encode_items(items))
        parts = torch.arange(len(items)).split(2048)
        facets = torch.cat([model.item_tower(inputs[rows], model.words) for rows in parts])

        given = pl.Series(
            [self.taxonomy.find(path) for path in items["categories"]], dtype=pl.String
        )
        labels = torch.from_numpy(Levels(saved.names).tokens(given))
        old = torch.from_numpy(retriever.rows_of(items["item_id"]))
        before, labelled = retriever.trie.codes(old), labels[:, 0] >= 0
        alike = (old >= 0) & ((flat(facets) * retriever.decoder.items[old]).sum(1) > STILL_ITSELF)
        labels = before[:, :3].where((alike & ~labelled)[:, None], labels)
        codes = torch.cat([model.tokens(facets[rows], labels[rows]) for rows in parts])
        if not move:  # a known item keeps its SID, unless the catalogue gives another category
            refiled = labelled & (labels[:, 2] != before[:, 2]) & model.options.label_tokens
            codes = codes.where(((old < 0) | refiled)[:, None], before)

        arrays = {
            "codes": codes.int(),
            "vector": flat(facets),
            "terms": F.pad(inputs.terms, (0, ITEM_WORDS - inputs.terms.shape[1]), value=-1),
        } | ({"text": inputs.vectors[0]} if features.columns.history else {})
        encoded = pl.DataFrame({name: array.numpy() for name, array in arrays.items()})
        category = pl.Series(saved.names[-1]).gather(codes[:, 2].numpy())
        return Patch(encoded=encoded.with_columns(category=category), words=words)

    def apply(self, patch: Patch) -> None:
        self.retriever.apply(patch)
