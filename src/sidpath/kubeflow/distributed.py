"""Running a training stage under torchrun, on this machine or on several nodes.

Workers are outside Kubeflow's artifact passing, so a job folder in the cache carries its inputs
to them and its outputs back.
"""

import json
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sidpath import artifacts
from sidpath.cluster.options import CLUSTER, Cluster
from sidpath.errors import SidpathError
from sidpath.files import code_digest, digest, read_json, write_json
from sidpath.stages.registry import STAGES
from sidpath.stages.runner import run_stage
from sidpath.stages.spec import Stage
from sidpath.storage.location import locate, locate_cache
from sidpath.training.options import LoopOptions


def processes(options: LoopOptions) -> int:
    return options.processes or int(os.environ.get("SIDPATH_PROCESSES", "1"))


def is_distributed(options: LoopOptions) -> bool:
    return CLUSTER in os.environ or processes(options) > 1


def run_distributed(
    stage: Stage, parameters: Mapping[str, str], paths: Mapping[str, Path], options: LoopOptions
) -> dict[str, dict[str, Any]]:
    request = {"stage": stage.name, "parameters": parameters, "options": options.model_dump()}
    inputs = [name for name in stage.inputs if name in paths]
    key = digest([code_digest(), request, [artifacts.hash_of(paths[name]) for name in inputs]])
    job = locate_cache(parameters["cache"]) / "jobs" / key[:24]
    if (job / "inputs" / "request.json").read()[0] is None:  # else an earlier try left them
        with (job / "inputs").writing() as draft:
            for name in inputs:
                shutil.copytree(paths[name], draft / name)
            write_json(draft / "request.json", request)

    worker = ["-m", "sidpath", "worker", str(job)]
    if CLUSTER in os.environ:
        from sidpath.cluster.train_job import manifest, run_train_job

        cluster = Cluster(**json.loads(os.environ[CLUSTER]))
        name, command = f"sidpath-{key[:12]}", ["torchrun", *worker]
        run_train_job(manifest(name, stage.name, command, cluster, processes(options)))
    else:
        _torchrun(worker, processes(options))

    outputs = (job / "outputs").fetch()
    for name, port in stage.outputs.items():
        artifacts.verify(outputs / name, port.kind)
        shutil.copytree(outputs / name, paths[name], dirs_exist_ok=True)
    metadata = read_json(outputs / "metadata.json")
    job.delete()
    return metadata


def work(location: str) -> None:
    """One rank of a job. Each trains the whole model, and the first hands it in."""
    from sidpath import ranks
    from sidpath.hardware import pick_device

    job = locate(location)
    inputs = (job / "inputs").fetch()
    request = read_json(inputs / "request.json")
    stage = STAGES[request["stage"]]
    options = stage.options(**request["options"])
    with ranks.joined(pick_device(request["options"]["device"])), TemporaryDirectory() as scratch:
        if ranks.own():
            logging.getLogger("sidpath").setLevel(logging.WARNING)
        paths = {name: inputs / name for name in stage.inputs if (inputs / name).exists()}
        paths |= {name: Path(scratch) / name for name in stage.outputs}
        metadata = run_stage(stage, request["parameters"], paths, options)
        if ranks.own() == 0:
            write_json(Path(scratch) / "metadata.json", metadata)
            (job / "outputs").delete()
            with (job / "outputs").writing() as draft:
                shutil.copytree(scratch, draft)


def _torchrun(worker: list[str], count: int) -> None:
    threads = {
        "OMP_NUM_THREADS": str(max(1, (os.cpu_count() or 1) // count)),
        "PYTHONSAFEPATH": "1",
    }
    meeting = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = [sys.executable, "-m", "torch.distributed.run", f"--nproc-per-node={count}", *meeting]
    with subprocess.Popen([*command, *worker], env=threads | os.environ) as process:
        try:
            if process.wait():
                raise SidpathError("A training process failed; see above. Run again to resume.")
        finally:
            process.terminate()
