"""`sidpath run`."""

import signal
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from sidpath.cli.config import read_options
from sidpath.files import read_json, write_json
from sidpath.kubeflow.local import LocalRun, load_pipeline
from sidpath.release.store import Store


def run(arguments: Namespace) -> None:
    spec = load_pipeline(arguments.pipeline)
    names = spec["root"]["inputDefinitions"]["parameters"]
    stages = {n.removesuffix("_options").replace("_", "-"): n for n in names if "_options" in n}
    values = {name: value for name, value in vars(arguments).items() if name in names}
    values |= {stages[stage]: given for stage, given in read_options(arguments, stages).items()}
    if arguments.pipeline == "refresh":
        Store(arguments.store).require_current()
    else:
        Store(arguments.store).check(arguments.pipeline)

    with closing(LocalRun(spec, values)) as local:
        try:
            execute(local)
        finally:
            _conclude(local, arguments)


def execute(local: LocalRun) -> None:
    """Run every task, showing progress."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the running stage ends too
    for number, name in enumerate(local.order(), 1):
        print(f"[{number}/{len(local.tasks)}] {name}", file=sys.stderr)
        result = local.run_task(name)
        cost = f"done in {result.seconds:.1f} s, {result.peak_bytes / 2**20:,.0f} MB"
        print(f"    {'reused' if result.reused else cost}", file=sys.stderr)


def _conclude(local: LocalRun, arguments: Namespace) -> None:
    results = local.results
    if "report" in results:
        print("\n" + results["report"].outputs["summary"].read_text("utf-8"))
        report = str(results["report"].outputs["report"])
    if last := results.get("publish") or results.get("refresh"):
        release = read_json(last.outputs["release"] / "release.json")["release"]
        print(f"Release: {release}")
        report = f"{arguments.store.rstrip('/')}/releases/{release}/report.html"
    if "report" in results:
        print(f"Report:  {report}")
    if "map-categories" in results:
        folder = results["map-categories"].outputs["categories"]
        where = report.replace("report.html", "categories") if "publish" in results else folder
        print(f"Review:  taxonomy.txt and review.csv in {where}")
    if arguments.timings:
        write_json(Path(arguments.timings), {name: it.costs() for name, it in results.items()})
