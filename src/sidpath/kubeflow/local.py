"""Running a compiled pipeline on this machine, each container command as a process."""

import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from sidpath import artifacts
from sidpath.files import cache_folder, code_digest, digest, read_json, write_json
from sidpath.kubeflow.executor import stage_options
from sidpath.kubeflow.launcher import launch
from sidpath.stages.registry import STAGES
from sidpath.storage.location import stamp

OURS = re.compile(r".+-[0-9a-f]{24,32}")  # nothing else in the cache folder is ever deleted
KEEP_SECONDS = 7 * 24 * 3600  # how long outputs stay after their last use


@dataclass(frozen=True)
class TaskResult:
    outputs: dict[str, Path]
    reused: bool
    seconds: float
    peak_bytes: int

    def costs(self) -> dict[str, Any]:
        """`work_seconds` leaves out starting the stage and handing over its outputs."""
        made = [
            artifacts.read_manifest(p) for p in self.outputs.values() if artifacts.is_artifact(p)
        ]
        work = min((manifest.seconds for manifest in made if not self.reused), default=0)
        return {
            "seconds": self.seconds,
            "work_seconds": work,
            "peak_bytes": self.peak_bytes,
            "reused": self.reused,
        }


def load_pipeline(name: str) -> dict[str, Any]:
    text = (files("sidpath.pipelines") / f"{name}.yaml").read_text("utf-8")
    return next(yaml.load_all(text, yaml.CSafeLoader))


class LocalRun:
    def __init__(
        self, spec: dict[str, Any], arguments: dict[str, Any], cache: Path | None = None
    ) -> None:
        self.spec, self.tasks = spec, spec["root"]["dag"]["tasks"]
        self.arguments = _defaults(spec["root"]) | arguments
        shared = self.arguments.get("cache", "")  # stages' outputs stay on this machine
        self.work = (cache or cache_folder("" if "://" in shared else shared)) / "stages"
        self.code = code_digest()
        self.results: dict[str, TaskResult] = {}
        self.scratch = self.work / f"run-{uuid.uuid4().hex}"  # for outputs that are never reused
        self.call = _call
        for old in self.work.glob("*"):
            if OURS.fullmatch(old.name) and time.time() - old.stat().st_mtime > KEEP_SECONDS:
                _discard(old)

    def close(self) -> None:
        _discard(self.scratch)

    def order(self) -> Iterator[str]:
        needs = {name: task.get("dependentTasks", []) for name, task in self.tasks.items()}
        return TopologicalSorter(needs).static_order()

    def run_task(self, name: str) -> TaskResult:
        """Run a task whose dependencies have run, unless the same work has been done before."""
        task, started = self.tasks[name], time.monotonic()
        component = self.spec["components"][task["componentRef"]["name"]]
        executors = self.spec["deploymentSpec"]["executors"]
        container = executors[component["executorLabel"]]["container"]
        command = container["command"] + container["args"]
        values = _defaults(component) | self._parameters(task)
        inputs = self._inputs(task)
        ports = component["outputDefinitions"]["artifacts"]
        names = {port: port + _suffix(ports[port]["artifactType"]["schemaTitle"]) for port in ports}

        cached = task.get("cachingOptions", {}).get("enableCache", False)
        key = self._key(command, values, inputs) if cached else None
        folder, peak = self.work / f"{name}-{key}" if cached else self.scratch / name, 0
        reused = cached and _intact(folder)
        if not reused:
            draft = self.scratch / f"{name}-draft"
            _discard(draft)
            draft.mkdir(parents=True)
            outputs = {port: draft / file for port, file in names.items()}
            variables = {
                variable["name"]: variable["value"] for variable in container.get("env", [])
            }
            peak = self.call(name, command, _request(values, inputs, outputs, draft), variables)
            write_json(
                draft / "outputs.json", {n: artifacts.hash_of(draft / n) for n in names.values()}
            )
            if not (cached and _intact(folder)):  # unless another run has just done the same
                _discard(folder)
                draft.rename(folder)
        folder.touch()
        outputs = {port: folder / file for port, file in names.items()}
        self.results[name] = TaskResult(outputs, reused, time.monotonic() - started, peak)
        return self.results[name]

    def _parameters(self, task: dict[str, Any]) -> dict[str, Any]:
        return {
            name: source["runtimeValue"]["constant"]
            if "runtimeValue" in source
            else self.arguments.get(source["componentInputParameter"])
            for name, source in task["inputs"].get("parameters", {}).items()
        }

    def _inputs(self, task: dict[str, Any]) -> dict[str, Path]:
        sources = {
            n: a["taskOutputArtifact"] for n, a in task["inputs"].get("artifacts", {}).items()
        }
        return {
            name: self.results[source["producerTask"]].outputs[source["outputArtifactKey"]]
            for name, source in sources.items()
        }

    def _key(self, command: list[str], values: dict[str, Any], inputs: dict[str, Path]) -> str:
        stage = STAGES[command[2]]
        options = stage_options(stage, values).model_dump()
        parameters = [values[name] for name in stage.parameters]
        stamps = [stamp((values | options)[name] or "") for name in stage.reads]
        hashes = {name: artifacts.hash_of(path) for name, path in inputs.items()}
        return digest([self.code, command, parameters, options, stamps, hashes])[:24]


def _defaults(component: dict[str, Any]) -> dict[str, Any]:
    parameters = component["inputDefinitions"].get("parameters", {})
    return {name: p["defaultValue"] for name, p in parameters.items() if "defaultValue" in p}


def _suffix(schema: str) -> str:
    return {"system.HTML": ".html", "system.Markdown": ".md"}.get(schema, "")


def _request(
    values: dict[str, Any], inputs: dict[str, Path], outputs: dict[str, Path], folder: Path
) -> str:
    """Kubeflow's executor input."""
    given, wanted = (
        {port: {"artifacts": [{"name": port, "uri": str(path)}]} for port, path in side.items()}
        for side in (inputs, outputs)
    )
    return json.dumps(
        {
            "inputs": {"parameterValues": values, "artifacts": given},
            "outputs": {"artifacts": wanted, "outputFile": str(folder / "executor_output.json")},
        }
    )


def _call(name: str, command: list[str], request: str, variables: dict[str, str]) -> int:
    """Run a container's command under this interpreter; return its peak memory in bytes."""
    arguments = [request if part == "{{$}}" else part for part in command[1:]]
    ours = {key: value for key, value in variables.items() if key.startswith("SIDPATH_")}
    stage, values = STAGES[command[2]], json.loads(request)["inputs"]["parameterValues"]
    own_vectors = getattr(stage_options(stage, values), "vector_column", None)
    libraries = ["polars", "sidpath.kubeflow.executor", *(() if own_vectors else stage.libraries)]
    return launch(name, arguments, ours | os.environ, libraries)


def _intact(folder: Path) -> bool:
    """Whether a task's outputs are all there, unchanged."""
    try:
        for name, expected in read_json(folder / "outputs.json").items():
            if artifacts.is_artifact(folder / name):
                artifacts.verify(folder / name)
            if artifacts.hash_of(folder / name) != expected:
                return False
    except (OSError, ValueError):
        return False
    return True


def _discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
