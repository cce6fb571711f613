"""What the benchmarks share."""

import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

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
