"""A whole pipeline from an empty cache, then every way to use its release: time and peak memory.

python benchmarks/pipeline.py DATA/beauty [--store KEPT] [any flag of `sidpath run`]
python benchmarks/pipeline.py DATA/homedepot [--taxonomy FILE]
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
from common import SCRATCH, SIDPATH, log_of, requests_of, serving, show, timed

import sidpath
from sidpath.files import read_json
from sidpath.release.store import Store

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("data", type=Path, help="holds items.parquet and the log")
parser.add_argument("--store", default=str(SCRATCH / "store"), help="keep the release here")
arguments, extra = parser.parse_known_args()
data, log, store = arguments.data, log_of(arguments.data), f"--store={arguments.store}"
task = "search" if log == "clicks" else "recommend"
tables = [f"--{name}={data / name}.parquet" for name in ("items", log)]
places = [store, f"--cache={SCRATCH}/cache", f"--timings={SCRATCH}/timings.json"]
rows = []


def add(name, seconds, peak=None):
    rows.append(
        {
            "": name,
            "Seconds": f"{seconds:.3g}" if seconds < 100 else f"{seconds:.0f}",
            "Peak MB": peak and f"{peak >> 20:,}",
        }
    )


def clocked(work, *given):
    started = time.perf_counter()
    work(*given)
    return time.perf_counter() - started


whole = clocked(subprocess.check_call, [*SIDPATH, "run", task, *tables, *places, *extra])
costs = read_json(SCRATCH / "timings.json")
for name, cost in costs.items():
    add(name, cost["seconds"], cost["peak_bytes"])
add("The whole run", whole, max(cost["peak_bytes"] for cost in costs.values()))
add("of it, start-up and hand-over", whole - sum(cost["work_seconds"] for cost in costs.values()))
metrics = read_json(Store(arguments.store).open().folder / "metrics.json")
show(
    [
        {name: row[name] for name in ("system", "setting", "slice", "examples")}
        | {
            name: f"{100 * mean:.2f} ± {100 * error:.2f}"
            for name, (mean, error) in row["metrics"].items()
        }
        for row in metrics["rows"]
    ]
)
for title, table in metrics["tables"].items():
    print(title)
    show(table)
show(rows)

bodies, rows = requests_of(data, 1000), []
asked = pl.DataFrame(bodies).with_row_index("user_id").rename({"history": "item_id"}, strict=False)
asked = asked if task == "search" else asked.explode("item_id").with_row_index("timestamp")
asked.write_csv(SCRATCH / "asked.csv")
source = f"--{'queries' if task == 'search' else 'histories'}={SCRATCH}/asked.csv"
out = f"--out={SCRATCH}/out.csv"
for name, words in {
    "check": ["check", *tables],
    f"{task}, {len(bodies):,} requests": [task, store, source, out],
    "ids": ["ids", store, out],
    "releases": ["releases", store],
}.items():
    add(f"`sidpath {name}`", *timed(*SIDPATH, *words))
add(
    "Python, start and `load`",
    *timed(sys.executable, "-c", f"import sidpath; sidpath.load({arguments.store!r})"),
)
release, values = sidpath.load(arguments.store), [next(iter(body.values())) for body in bodies]
add("Python, one call", statistics.median(clocked(getattr(release, task), x) for x in values[:100]))
add(f"Python, {len(bodies):,} requests", clocked(getattr(release, f"{task}_many"), values))
del release
with serving(arguments.store) as (_, call, start):
    add("HTTP, until ready", start)
    add("HTTP, one call", statistics.median(clocked(call, f"/v1/{task}", x) for x in bodies[:100]))

items = pl.scan_parquet(data / "items.parquet")
new = items.gather_every(100).with_columns(pl.col("item_id", "title") + " 2")
pl.concat([items, new]).sink_parquet(SCRATCH / "more.parquet")
refresh = [*SIDPATH, "run", "refresh", f"--items={SCRATCH}/more.parquet", *places]
seconds = clocked(subprocess.check_call, refresh)
peak = max(cost["peak_bytes"] for cost in read_json(SCRATCH / "timings.json").values())
add("`sidpath run refresh`, 1% more items", seconds, peak)
add("`sidpath rollback`", *timed(*SIDPATH, "rollback", store))
for name, command in {
    "`sidpath --help`": [*SIDPATH, "--help"],
    "A bare Python": [sys.executable, "-c", ""],
}.items():
    add(name, statistics.median(clocked(subprocess.check_output, command) for _ in range(9)))
show(rows)
