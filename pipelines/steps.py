"""The parts that pipelines share."""

from typing import Any

from sidpath.cluster.options import Cluster
from sidpath.cluster.placement import place
from sidpath.kubeflow.components import component
from sidpath.stages.registry import STAGES


class Steps:
    """Adds stages to a pipeline, passing each the artifacts that earlier ones made."""

    def __init__(
        self, pipeline: str, name: str, cluster: Cluster, parameters: dict[str, Any]
    ) -> None:
        """`parameters` are the pipeline's own, such as `store` and `train_options`."""
        self.labels = {"SIDPATH_PIPELINE": pipeline, "SIDPATH_RETRIEVER": name}
        self.cluster = cluster
        self.parameters = parameters
        self.artifacts = dict[str, Any]()

    def add(self, name: str, **given: Any) -> None:
        """A stage's input is the latest output of the same name, unless it is `given`."""
        count = self.cluster.shards if "shard" in STAGES[name].parameters else 1
        # Shards fill the cache, from which the stage itself then collects.
        shards = [
            self._task(name, {**given, "shard": f"{n}/{count}"}) for n in range(count) if count > 1
        ]
        self.artifacts |= self._task(name, given).after(*shards).outputs

    def judge_and_publish(self) -> None:
        for name in ("evaluate", "gate", "report"):
            self.add(name)
        self.add("publish", model=self.artifacts["final_model"])

    def _task(self, name: str, given: dict[str, Any]) -> Any:
        stage = STAGES[name]
        arguments = {
            key: self.parameters[key] for key in stage.parameters if key in self.parameters
        }
        arguments |= {key: self.artifacts[key] for key in stage.inputs if key in self.artifacts}
        if stage.options.model_fields:
            arguments["options"] = self.parameters.get(f"{name.replace('-', '_')}_options")
            arguments["preset"] = self.parameters.get("preset", "default")
        task = component(stage, self.cluster.image_of(name))(**(arguments | given))
        shard = {"SIDPATH_SHARD": given["shard"].split("/")[0]} if "shard" in given else {}
        for variable, value in (self.labels | shard).items():
            task.set_env_variable(variable, value)
        place(task, name, self.cluster)
        # A cache key covers the name of a table, a file or a store, never its contents.
        return task.set_caching_options(name != "snapshot" and "store" not in stage.parameters)
