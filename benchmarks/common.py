"""What the benchmarks share."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import urllib3
from tabulate import tabulate

from sidpath.environment import apply_defaults
from sidpath.files import cache_folder
from sidpath.kubeflow.local import LocalRun, load_pipeline

apply_defaults()
_scratch = TemporaryDirectory()  # removed on exit
SCRATCH = Path(_scratch.name)
SIDPATH = [sys.executable, "-m", "sidpath"]


def show(rows: list[dict]) -> None:
    print("\n" + tabulate(rows, "keys", "github", disable_numparse=True) + "\n", flush=True)


def timed(*command: object) -> tuple[float, int]:
    """The seconds that a whole command takes, and its peak memory apart from mapped files."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = max(peak, int(status[1]) * 1024 if status else 0)
            time.sleep(0.01)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - started, peak


def run_until(pipeline: str, last: str, **arguments: object) -> dict[str, Path]:
    """The artifacts of a pipeline's stages up to `last`, reusing what the cache has."""
    run, made = LocalRun(load_pipeline(pipeline), arguments, cache_folder()), {}
    for task in run.order():
        made |= run.run_task(task).outputs
        if task == last:
            return made
    raise KeyError(last)


def log_of(data: Path) -> str:
    return "clicks" if (data / "clicks.parquet").exists() else "interactions"


def requests_of(data: Path, most: int = 2000) -> list[dict]:
    """The bodies of some calls: distinct queries, or users' histories."""
    log = pl.scan_parquet(data / f"{log_of(data)}.parquet").head(100 * most).collect()
    if "query" in log:
        asked = log.select("query").unique(maintain_order=True)
    else:
        asked = log.sort("user_id", "timestamp").group_by("user_id", maintain_order=True)
        asked = asked.agg(history="item_id").drop("user_id")
    return asked.sample(min(most, len(asked)), shuffle=True, seed=0).to_dicts()


@contextmanager
def serving(store: object, *flags: str):
    """A server's URL, a function that calls it, and the seconds that it took to start."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        url = f"http://127.0.0.1:{(port := probe.getsockname()[1])}"
    http, started = urllib3.PoolManager(maxsize=16, retries=False), time.perf_counter()

    def call(path, body=None):
        reply = http.request("GET" if body is None else "POST", url + path, json=body)
        assert reply.status == 200, reply.data
        return reply.data.decode() if path == "/metrics" else json.loads(reply.data)

    with subprocess.Popen(
        [*SIDPATH, "serve", f"--store={store}", f"--port={port}", *flags]
    ) as server:
        try:
            while server.poll() is None:
                try:
                    call("/readyz")
                    break
                except urllib3.exceptions.HTTPError:
                    time.sleep(0.05)
            yield url, call, time.perf_counter() - started
        finally:
            server.terminate()
