"""The server and the live index, on loopback. `load` needs wrk.

python benchmarks/serving.py load STORE DATA       # throughput and latency
python benchmarks/serving.py churn STORE DATA      # swaps and live changes under load
python benchmarks/serving.py apply STORE DATA      # 1,000 changes against building the index
python benchmarks/serving.py enlarge STORE OUT     # a search release, with its items made 1,000,000

The server and its clients share the cores that this script may use.
"""

import http.client
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import polars as pl
from common import SCRATCH, requests_of, serving, show
from training import prepared

import sidpath
from sidpath import artifacts
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.live.options import LiveOptions
from sidpath.live.writer import Writer
from sidpath.refreshing.change import Change
from sidpath.refreshing.updater import Updater
from sidpath.release.store import Store
from sidpath.retrieval.tasks import open_contents

WRK = """
local bodies, at = {}, 0
for line in io.lines("%s") do bodies[#bodies + 1] = line end
request = function()
  at = at %% #bodies + 1
  return wrk.format("POST", nil, {["Content-Type"] = "application/json"}, bodies[at])
end
done = function(summary, latency)
  local errors = summary.errors.status + summary.errors.timeout + summary.errors.read
  local rate = summary.requests / summary.duration * 1e6
  print(rate, latency:percentile(50), latency:percentile(99), errors)
end
"""


def milliseconds(seconds):
    return "{:.2f} / {:.2f}".format(*np.quantile(seconds, [0.5, 0.99]) * 1e3)


def load(store, data):
    bodies, release = requests_of(Path(data)), sidpath.load(store, runtime="auto")
    (SCRATCH / "bodies").write_text("".join(json.dumps(body) + "\n" for body in bodies))
    (SCRATCH / "wrk.lua").write_text(WRK % (SCRATCH / "bodies"))
    values, path = [next(iter(body.values())) for body in bodies], f"/v1/{release.task}"
    many, one = getattr(release, f"{release.task}_many"), getattr(release, release.task)
    many(values[:100])
    started = time.perf_counter()
    many(values)
    rows = [
        {
            "": "Python, one batch",
            "Requests/s": f"{len(values) / (time.perf_counter() - started):.0f}",
        }
    ]

    def add_wrk(name, url):
        flags = ["-t1", "-c64", "-d10s", "--timeout=30s", f"--script={SCRATCH}/wrk.lua"]
        rate, *times, errors = subprocess.check_output(["wrk", *flags, url + path]).split()[-4:]
        spread = " / ".join(f"{float(x) / 1e3:.1f}" for x in times)
        rows.append(
            {
                "": name,
                "Requests/s": f"{float(rate):.0f}",
                "p50 / p99, ms": spread,
                "Errors": int(errors),
            }
        )

    with serving(store) as (url, _, _):
        line, inside, outside = http.client.HTTPConnection(url.removeprefix("http://")), [], []
        for body, value in list(zip(bodies, values, strict=True))[
            :500
        ]:  # in turn, so noise hits both
            clock = [time.perf_counter()]
            one(value)
            clock.append(time.perf_counter())
            line.request("POST", path, json.dumps(body).encode())
            json.load(line.getresponse())
            inside.append(clock[1] - clock[0])
            outside.append(time.perf_counter() - clock[1])
        rows.append({"": "Python, one call", "p50 / p99, ms": milliseconds(inside)})
        rows.append({"": "HTTP, one client", "p50 / p99, ms": milliseconds(outside)})
        add_wrk("HTTP, 64 clients", url)
    with serving(store, "--max-batch=1") as (url, _, _):
        add_wrk("The same, batching off", url)
    show(rows)


def churn(source, data):
    """Two releases with unlike trees take turns. Each round ends items that are being returned."""
    store, inbox = Store(str(shutil.copytree(source, SCRATCH / "store"))), SCRATCH / "inbox"
    other = {"build_tree_options": {"seed": 1}, "train_options": {"epochs": 1}}
    first = store.current().id
    prepared(data, "publish", store=store.location, gate_options={"force": True}, **other)
    sids = {r: dict(store.open(r).contents.sids().rows()) for r in (first, store.current().id)}
    items, bodies = store.open().contents.catalogue(), requests_of(Path(data))
    evicted, changed, returned, stop = [frozenset()], set(), {}, threading.Event()
    counts = dict.fromkeys(["Requests", "Failed", "Mixed", "With an evicted item"], 0)

    def client(share):
        for body in cycle(share):
            gone = evicted[-1]
            try:
                answer = call("/v1/recommend", body)
            except Exception:
                counts["Failed"] += 1
                continue
            found, own = {i["item_id"]: i["sid"] for i in answer["items"]}, sids[answer["release"]]
            counts["Requests"] += 1
            counts["Mixed"] += any(
                own.get(i, sid) != sid for i, sid in found.items() if i not in changed
            )
            counts["With an evicted item"] += not gone.isdisjoint(found)
            returned.update(found)
            if stop.is_set():
                return

    def publish():
        writer.follow()
        writer.step(settle=0)
        wanted = writer.head.release, len(writer.head.patches)
        while tuple(map(call("/v1/release").get, ("release", "patches"))) != wanted:
            time.sleep(0.05)

    inbox.mkdir()
    writer, memory = Writer(store, str(inbox), LiveOptions()), []
    with (
        serving(store.location, "--poll-seconds=0.1") as (_, call, _),
        ThreadPoolExecutor(4) as pool,
    ):
        clients = [pool.submit(client, bodies[n::4]) for n in range(4)]
        time.sleep(2)
        for number, release in zip(range(20), cycle(sids)):
            leaving = [item for item in list(returned)[::-1] if item not in evicted[-1]][:200]
            some = items.sample(300, seed=number).select(
                "item_id", pl.col("title").str.head(30) + f" {number}"
            )
            new = some[:200].with_columns(pl.col("item_id") + f"-{number}", event=pl.lit("new"))
            changed.update(some[200:]["item_id"])
            ended = pl.DataFrame({"item_id": leaving, "event": "ended"})
            pl.concat([new, some[200:], ended], how="diagonal").write_parquet(
                inbox / f"{number}.parquet"
            )
            publish()
            evicted.append(evicted[-1] | set(leaving))
            store.rollback(release)
            publish()
            scraped = dict(re.findall(r"(?m)^(\w+) (\S+)$", call("/metrics")))
            memory.append(round(float(scraped["process_resident_memory_bytes"]) / 2**20))
        stop.set()
    for done in clients:
        done.result()
    show(
        [
            counts
            | {"Swaps": scraped["sidpath_serve_swaps_total"], "Changes": 6000 + len(evicted[-1])}
        ]
    )
    print("The server's MB after each swap:", memory)


def apply(store, _):
    """Building is what a server would otherwise redo: the trie, and the decoder's tables."""
    contents, times = Store(store).open().contents, []
    codes, updater = SidIndex.load(contents.parts["index"]).codes(), Updater(contents)
    started = time.perf_counter()
    Trie.build(codes)
    retriever = open_contents(contents, "cpu")
    retriever.histories([])
    building = time.perf_counter() - started
    for number in range(5):
        some = updater.catalogue.sample(1000, seed=number)
        new = some[:400].with_columns(pl.col("item_id") + f"-{number}")
        changed = some[400:700].with_columns(pl.col("title") + " sale")
        rows = pl.concat([new, changed, some[700:].with_columns(listed=False)])
        patch, _ = updater.patch_for(Change.between(updater.catalogue, rows, whole=False), True)
        updater.apply(patch)
        started = time.perf_counter()
        retriever.apply(patch)
        times.append(time.perf_counter() - started)
    each = ", ".join(f"{1e3 * seconds:.0f}" for seconds in times)
    print(f"{len(codes):,} items: building {building:.2f} s; each 1,000 changes, ms: {each}")


def enlarge(store, out, count=10**6):
    """Each item gets variants with its words and category, and a perturbed vector."""
    import torch
    from torch.nn import functional as F

    contents = Store(store).open().contents
    saved, catalogue = open_contents(contents, "cpu").saved, contents.catalogue()
    model, source = saved.model, torch.arange(count) % len(catalogue)
    model.vectors, model.sids, model.terms = (
        x[source] for x in (model.vectors, model.sids, model.terms)
    )
    for rows in torch.arange(len(catalogue), count).split(4096):
        vectors = model.vectors[rows].float()
        facets = F.normalize(
            (vectors + torch.randn_like(vectors) * vectors.std() / 2).unflatten(1, (6, -1)), dim=2
        )
        model.sids[rows] = model.tokens(facets, model.sids[rows, :3])
        model.vectors[rows] = (facets.flatten(1) / 6**0.5).half()
    model.shapes, inputs = replace(model.shapes, items=count), {}
    items = catalogue[source.numpy()].with_columns(item_id=pl.int_range(count).cast(pl.String))
    parts = {name: SCRATCH / name for name in ("items", "index", "model")}
    shutil.copytree(contents.parts["model"] / "onnx", parts["model"] / "onnx")
    for name, save in {
        "items": lambda folder: items.write_parquet(folder / "items.parquet"),
        "index": SidIndex(items["item_id"], Trie.build(model.sids.numpy())).save,
        "model": saved.save,
    }.items():
        parts[name].mkdir(exist_ok=True)
        save(parts[name])
        inputs[name] = artifacts.seal(parts[name], name, {}, inputs).hash
    larger = replace(contents, parts=parts)
    Store(out).publish(larger.write, larger.summary(), None)


{"load": load, "churn": churn, "apply": apply, "enlarge": enlarge}[sys.argv[1]](*sys.argv[2:])
