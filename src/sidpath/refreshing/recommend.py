"""New items descend the tree, and the recommender knows them by content until it retrains."""

from pathlib import Path

import numpy as np
import torch

from sidpath.embedding.encoder import Encoder
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.models.features import Catalogue
from sidpath.models.recommender import Recommender
from sidpath.models.saved_recommender import load_recommender, save_recommender
from sidpath.refreshing.change import Change
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.tokenizer import Tokenizer


def refresh(old: dict[str, Path], new: dict[str, Path], change: Change, encoder: Encoder) -> Trie:
    """Write the `new` tokenizer and model, and return the trie that goes with them."""
    vectors, items = encoder.encode_items(change.items[change.fresh]), change.items
    tokenizer = Tokenizer.load(old["tokenizer"]).updated(
        items["item_id"], Points.of(vectors), change.fresh
    )
    tokenizer.save(new["tokenizer"])
    before = SidIndex.load(old["index"]).trie
    trie = Trie.build(tokenizer.codes, change.listed)
    trained, features = load_recommender(old["model"], before)

    tower = trained.tower
    content = change.carry(tower.content.numpy(), features.content(vectors))
    arrays = content, *features.words(items), change.carry(tower.popularity.numpy())
    model = Recommender(
        Catalogue(*map(torch.from_numpy, arrays)), len(features.vocabulary), trie, trained.options
    )
    # A prefix keeps its vectors under its new number, which the items beneath it reveal.
    kept, source = change.old >= 0, np.full(len(trie.token), -1)
    source[trie.entry_path[trie.item_entry[kept]]] = before.entry_path[
        before.item_entry[change.old[kept]]
    ]
    prefixes = torch.from_numpy(source[: model.trie.first_sid])
    state = trained.state_dict() | {"beneath": model.beneath}
    for name in ("tower.node_table", "node_outputs"):
        state[name] = state[name][prefixes] * (prefixes >= 0)[:, None]
    state["tower.id_table"] = torch.from_numpy(change.carry(state["tower.id_table"].numpy()))
    model.eval().load_state_dict(state)
    model.settle()
    save_recommender(model, features, new["model"])
    return trie
