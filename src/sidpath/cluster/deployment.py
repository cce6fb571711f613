"""A deployment's pipelines, and the runs that it schedules."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kfp.compiler import Compiler

from sidpath.cluster.options import Cluster, Deployment
from sidpath.files import digest
from sidpath.options import unknown
from sidpath.stages.presets import resolve
from sidpath.stages.registry import STAGES


@dataclass(frozen=True)
class Compiled:
    name: str
    yaml: str
    parameters: set[str]

    @classmethod
    def of(cls, pipeline: str, name: str, cluster: Cluster, **shape: Any) -> "Compiled":
        built = import_module(f"sidpath.pipelines.{pipeline}").build(name, cluster, **shape)
        with TemporaryDirectory() as scratch:
            Compiler().compile(built, file := f"{scratch}/pipeline.yaml")
            return cls(built.name, Path(file).read_text("utf-8"), set(built.component_spec.inputs))

    @property
    def version(self) -> str:
        """Named by its contents, so that uploading it twice can be noticed."""
        return f"{self.name}-{digest(self.yaml)[:12]}"


@dataclass(frozen=True)
class Job:
    name: str
    pipeline: Compiled
    arguments: dict[str, Any]
    cron: str | None


def jobs(deployment: Deployment) -> dict[str, Job]:
    """rebuild, retrain and refresh. A searcher has no tree to keep, so its first two are alike."""
    options = {stage.replace("_", "-"): values for stage, values in deployment.options.items()}
    for stage in {
        *options,
        *deployment.cluster.resources.keys() - {"serve", "live"},
    } - STAGES.keys():
        raise unknown("stage", stage, STAGES)
    for stage in ("publish", "refresh") if deployment.keep else ():
        options[stage] = {"keep": deployment.keep} | options.get(stage, {})
    given = deployment.model_dump(exclude_none=True)
    for stage, values in options.items():
        resolve(STAGES[stage], deployment.preset, values)
        given[f"{stage.replace('-', '_')}_options"] = values

    task = "search" if deployment.clicks else "recommend"
    trains, refreshes = (
        Compiled.of(p, deployment.name, deployment.cluster) for p in (task, "refresh")
    )
    plans = {
        "rebuild": (trains, {**given, "tree": "stable"}),
        "retrain": (trains, {**given, "tree": "keep"}),
        "refresh": (refreshes, given),
    }
    return {
        kind: Job(
            f"{deployment.name}-{kind}",
            pipeline,
            {name: value for name, value in values.items() if name in pipeline.parameters},
            getattr(deployment.schedules, kind),
        )
        for kind, (pipeline, values) in plans.items()
    }
