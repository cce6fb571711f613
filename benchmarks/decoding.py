"""Decoding speed, in users per second.

python benchmarks/decoding.py t5 DATA/beauty      # against transformers' `generate`
python benchmarks/decoding.py faiss STORE LOG     # against search over the same item vectors

The T5 has the paper's size and is untrained, since the work does not depend on its weights.
"""

import copy
import sys
import time

import numpy as np
import polars as pl
import torch
from common import show
from training import new_trainer, prepared

import sidpath
from sidpath.hardware import pick_dtype
from sidpath.stages.presets import PRESETS


def rate(work, users):
    """The better of two runs, and the result."""
    times = []
    for _ in range(2):
        started, result = time.perf_counter(), work()
        times.append(time.perf_counter() - started)
    return users / min(times), result


@torch.no_grad()
def t5(data):
    tree = PRESETS["paper"]["build-tree"] | {"solver": "fast"}
    trainer = new_trainer(prepared(data, build_tree_options=tree), "paper")
    model, following, rows = trainer.model.eval(), {}, []
    for sid in model.vocabulary.of_items(model.trie, torch.arange(trainer.items)).tolist():
        for level, token in enumerate(sid):
            following.setdefault(tuple(sid[:level]), {})[token] = None
    following = {prefix: list(tokens) for prefix, tokens in following.items()}

    def generate(network, histories, beam):
        order = histories.lengths.argsort()
        for part in np.array_split(order, max(len(order) * beam // 320, 1)):
            items = torch.from_numpy(histories[part].last(model.options.max_history).padded())
            tokens = model.vocabulary.of_items(model.trie, items).flatten(1)
            network.generate(
                tokens,
                attention_mask=tokens > 0,
                num_beams=beam,
                num_return_sequences=beam,
                max_new_tokens=model.trie.length,
                prefix_allowed_tokens_fn=lambda _, x: following.get(tuple(x[1:].tolist()), [0]),
            )

    networks = [
        copy.deepcopy(model.network).to(t) for t in {torch.float32, pick_dtype(trainer.device)}
    ]
    decoder = trainer.decoder(model)
    for beam, users in ((10, 256), (256, 16)):
        some = trainer.validation().sample(users)
        ours = rate(lambda: decoder.rank(some, beam, True, beam), users)[0]  # noqa: B023
        theirs = max(rate(lambda: generate(n, some, beam), users)[0] for n in networks)  # noqa: B023
        rates = {
            "sidpath": ours,
            "generate, at its faster precision": theirs,
            "Ratio": ours / theirs,
        }
        rows.append({"Beam": beam} | {name: f"{value:.1f}" for name, value in rates.items()})
    show(rows)


@torch.no_grad()
def against_faiss(store, log):
    import faiss

    retriever = sidpath.load(store, runtime="torch").retriever
    events = pl.scan_parquet(log).head(200_000).sort("user_id", "timestamp").collect()
    lists = events.group_by("user_id", maintain_order=True).agg("item_id")["item_id"][:2000]
    decoder, users = retriever.decoder, retriever.histories(lists.to_list()).known()
    vectors = decoder.nodes[decoder.trie.path[:, -1]].numpy()
    parts = np.array_split(users.lengths.argsort(), 16)

    def search(index):
        """With the same encoder, and seen items left out as we leave them out."""
        queries = np.empty((len(users), vectors.shape[1]), np.float32)
        for rows in parts:
            queries[rows] = decoder.ask(users[rows])[0][:, -1]
        return index.search(queries, 10 + int(np.quantile(users.lengths, 0.5)))[1]

    def unseen(found):
        seen = (set(users.items[a:b].tolist()) for a, b in zip(users.start, users.end, strict=True))
        return [[x for x in row if x not in own][:10] for row, own in zip(found, seen, strict=True)]

    def add(name, work):
        speed, found = rate(work, len(users))
        results.append(unseen(found.tolist()))
        shares = [
            len({*a} & {*b}) / len(a) for a, b in zip(results[0], results[-1], strict=True) if a
        ]
        rows.append(
            {"": name, "Users/s": f"{speed:,.0f}", "Of the exact top 10": f"{np.mean(shares):.1%}"}
        )
        print(rows[-1], flush=True)

    rows, results, flat = [], [], faiss.IndexFlatIP(vectors.shape[1])
    flat.add(vectors)
    add("faiss, exact", lambda: search(flat))
    for beam in (None, 32, 64, 128, 256, 512):
        name = f"sidpath, beam {beam or f'{decoder.options.beam} (the default)'}"
        add(name, lambda beam=beam: decoder.rank(users, 10, beam=beam).item)
    started = time.perf_counter()
    graph = faiss.IndexHNSWFlat(vectors.shape[1], 32, faiss.METRIC_INNER_PRODUCT)
    graph.add(vectors)
    print(f"Building the HNSW graph took {time.perf_counter() - started:.0f} s")
    for graph.hnsw.efSearch in (64, 256):
        add(f"faiss HNSW32, efSearch {graph.hnsw.efSearch}", lambda: search(graph))
    show(rows)


{"t5": t5, "faiss": against_faiss}[sys.argv[1]](*sys.argv[2:])
