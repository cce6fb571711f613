"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from pathlib import Path

from tabulate import tabulate

from sidpath.environment import apply_defaults
from sidpath.files import cache_folder
from sidpath.kubeflow.local import LocalRun, load_pipeline

apply_defaults()
SIDPATH = [sys.executable, "-m", "sidpath"]


def show(rows: list[dict]) -> None:
    print("\n" + tabulate(rows, "keys", "github", disable_numparse=True) + "\n", flush=True)


def timed(*command: object) -> float:
    """Seconds that a whole command takes, start-up included."""
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, env=os.environ)
    return time.perf_counter() - started


def run_until(pipeline: str, last: str, **arguments: object) -> dict[str, Path]:
    """The artifacts of a pipeline's stages up to `last`, reusing what the cache has."""
    run, made = LocalRun(load_pipeline(pipeline), arguments, cache_folder()), {}
    for task in run.order():
        made |= run.run_task(task).outputs
        if task == last:
            return made
    raise KeyError(last)
