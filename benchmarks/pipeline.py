"""A whole pipeline from an empty cache: its metrics, and each stage's time and peak memory.

python benchmarks/pipeline.py recommend DATA/beauty
python benchmarks/pipeline.py search DATA/homedepot [--taxonomy FILE]
"""

import argparse
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from common import SIDPATH, show

from sidpath.files import read_json
from sidpath.release.store import Store

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("pipeline", choices=["recommend", "search"])
parser.add_argument("data", type=Path, help="holds items.parquet and the log")
parser.add_argument("--store", help="keep the release here")
arguments, extra = parser.parse_known_args()
log = "interactions" if arguments.pipeline == "recommend" else "clicks"

with TemporaryDirectory() as scratch:
    store = arguments.store or f"{scratch}/store"
    tables = [f"--{name}={arguments.data / name}.parquet" for name in ("items", log)]
    places = [f"--store={store}", f"--cache={scratch}/cache", f"--timings={scratch}/timings.json"]
    started = time.perf_counter()
    subprocess.run([*SIDPATH, "run", arguments.pipeline, *tables, *places, *extra], check=True)
    whole = time.perf_counter() - started
    costs = read_json(Path(scratch) / "timings.json")
    metrics = read_json(Store(store).open().folder / "metrics.json")

costs["whole command"] = {
    "seconds": whole,
    "peak_bytes": max(c["peak_bytes"] for c in costs.values()),
}
show(
    [
        {
            "Stage": name,
            "Seconds": f"{cost['seconds']:.1f}",
            "Peak MB": f"{cost['peak_bytes'] >> 20:,}",
        }
        for name, cost in costs.items()
    ]
)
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
for title, rows in metrics["tables"].items():
    print(title)
    show(rows)
