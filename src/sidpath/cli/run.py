"""`sidpath run`."""

import signal
import sys
from argparse import Namespace
from pathlib import Path

from sidpath.cli.config import read_options
from sidpath.errors import SidpathError
from sidpath.files import cache_folder, read_json, write_json
from sidpath.kubeflow.local import LocalRun, TaskError, load_pipeline
from sidpath.release.store import Store


def run(arguments: Namespace) -> int:
    spec = load_pipeline(arguments.pipeline)
    names = spec["root"]["inputDefinitions"]["parameters"]
    stages = {n.removesuffix("_options").replace("_", "-"): n for n in names if "_options" in n}
    values = {name: value for name, value in vars(arguments).items() if name in names}
    values |= {stages[stage]: given for stage, given in read_options(arguments, stages).items()}
    if getattr(arguments, "keep_tree", False):
        values["current_tree_options"] = {"keep": True}
    if arguments.pipeline == "refresh":
        Store(arguments.store).require_current()
    else:
        Store(arguments.store).check(arguments.pipeline)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the running stage ends too
    local = LocalRun(
        spec, values, cache_folder("" if "://" in arguments.cache else arguments.cache)
    )
    try:
        for number, name in enumerate(local.order(), 1):
            print(f"[{number}/{len(local.tasks)}] {name}", file=sys.stderr)
            result = local.run_task(name)
            cost = f"done in {result.seconds:.1f} s, {result.peak_bytes / 2**20:,.0f} MB"
            print(f"    {'reused' if result.reused else cost}", file=sys.stderr)
    except TaskError as error:
        if error.status < 0:
            raise SidpathError(
                f"The {error.task} stage was killed by signal {-error.status}, perhaps for lack "
                "of memory. Run again to resume."
            ) from None
        return error.status
    finally:
        _conclude(local, arguments)
        local.close()
    return 0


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
        costs = {
            name: {"seconds": r.seconds, "peak_bytes": r.peak_bytes, "reused": r.reused}
            for name, r in results.items()
        }
        write_json(Path(arguments.timings), costs)
