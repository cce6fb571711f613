"""New items go through the item tower, whose tokens they take unless they have a category."""

import shutil
from dataclasses import replace
from pathlib import Path

import polars as pl
import torch
from torch.nn import functional as F

from sidpath.data.items import item_texts
from sidpath.embedding.encoder import Encoder
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.models.saved_searcher import SavedSearcher
from sidpath.models.searcher import Searcher, flat
from sidpath.refreshing.change import Change
from sidpath.taxonomy.taxonomy import Levels, Taxonomy


@torch.no_grad()
def refresh(old: dict[str, Path], new: dict[str, Path], change: Change, encoder: Encoder) -> Trie:
    """Write the `new` model, and return the trie that goes with it."""
    shutil.copytree(old["categories"], new["categories"], dirs_exist_ok=True)
    saved = SavedSearcher.load(old["model"], SidIndex.load(old["index"]).trie, torch.device("cpu"))
    encoder.model = saved.encoder.model  # the release's own copy, so that no hub is needed
    fresh, known = change.items[change.fresh], len(saved.features.lexicon)
    features = replace(saved.features, lexicon=saved.features.lexicon.extended(item_texts(fresh)))
    terms = features.lexicon.item_terms(item_texts(change.items))
    shapes = replace(
        saved.model.shapes, items=len(terms), item_words=terms.shape[1], terms=len(features.lexicon)
    )

    state, added = saved.model.state_dict(), shapes.terms - known
    start, rarity = features.words(encoder, len(terms), known)
    state["words.start"] = torch.cat([state["words.start"], start.half()])
    state["words.rarity"] = torch.cat([state["words.rarity"], rarity])
    for name in ("words.change", "item_tower.word_bias", "query_tower.word_bias"):
        state[name] = F.pad(state[name], (0, 0, 0, added))
    for name in ("vectors", "sids"):
        state[name] = torch.from_numpy(change.carry(state[name].numpy()))
    model = Searcher(shapes, saved.model.options).eval()
    model.load_state_dict(state | {"terms": torch.from_numpy(terms)})

    inputs = features.items(fresh, encoder.encode_items(fresh))
    rows = torch.from_numpy(change.fresh)
    taxonomy = Taxonomy(saved.names[-1])
    given = pl.Series([taxonomy.find(path) for path in fresh["categories"]], dtype=pl.String)
    labels = torch.from_numpy(Levels(saved.names).tokens(given))
    # A known item keeps its SID, unless the catalogue has moved it to another category.
    moved = (labels[:, 2] >= 0) & (labels[:, 2] != model.sids[rows, 2]) & model.options.label_tokens
    moves = moved | torch.from_numpy(change.old[change.fresh] < 0)
    for part in torch.arange(len(rows)).split(2048) if len(rows) else ():
        facets = model.item_tower(inputs[part], model.words)
        model.vectors[rows[part]] = flat(facets).half()
        model.sids[rows[part][moves[part]]] = model.tokens(facets, labels[part])[moves[part]]

    texts = saved.item_texts
    if features.columns.history:
        texts = torch.from_numpy(change.carry(texts.numpy(), inputs.vectors[0].numpy()))
    replace(saved, model=model, features=features, item_texts=texts).save(new["model"])
    return Trie.build(model.sids.numpy(), change.listed)
