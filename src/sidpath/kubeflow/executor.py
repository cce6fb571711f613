"""Inside a component's container: Kubeflow's executor input in, its executor output out."""

import json
import re
import signal
from collections import ChainMap
from pathlib import Path
from typing import Any

from sidpath.files import write_json
from sidpath.kubeflow.distributed import is_distributed, run_distributed
from sidpath.monitoring import monitored
from sidpath.options import Options, unknown
from sidpath.stages.presets import resolve
from sidpath.stages.registry import STAGES
from sidpath.stages.runner import run_stage
from sidpath.stages.spec import Stage
from sidpath.training.options import LoopOptions

MOUNTS = {"gs": "/gcs/", "minio": "/minio/", "s3": "/s3/"}  # where the launcher puts artifacts


def execute(name: str, executor_input: str) -> None:
    if name not in STAGES:
        raise unknown("stage", name, STAGES)
    stage, request = STAGES[name], json.loads(executor_input)
    inputs, outputs = request.get("inputs", {}), request["outputs"]
    values = inputs.get("parameterValues", {})
    parameters = {key: values.get(key, spec.default) for key, spec in stage.parameters.items()}
    found = _artifacts(inputs) | _artifacts(outputs)
    paths = {port: _local_path(artifact["uri"]) for port, artifact in found.items()}

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled stage cleans up
    with monitored(name) as figures:
        options = stage_options(stage, values)
        if isinstance(options, LoopOptions) and is_distributed(options):
            metadata = run_distributed(stage, parameters, paths, options)
        else:
            metadata = run_stage(stage, parameters, paths, options)
        figures.update(ChainMap(*metadata.values()))

    written = {
        port: {"artifacts": [{**artifact, "metadata": metadata[port]}]}
        for port, artifact in _artifacts(outputs).items()
    }
    write_json(Path(outputs["outputFile"]), {"artifacts": written})


def stage_options(stage: Stage, values: dict[str, Any]) -> Options:
    return resolve(stage, values.get("preset", "default"), values.get("options") or {})


def _artifacts(side: dict[str, Any]) -> dict[str, dict[str, Any]]:
    ports = side.get("artifacts", {}).items()
    return {port: listed["artifacts"][0] for port, listed in ports if listed.get("artifacts")}


def _local_path(uri: str) -> Path:
    return Path(re.sub(f"^({'|'.join(MOUNTS)})://", lambda match: MOUNTS[match[1]], uri))
