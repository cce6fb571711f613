"""The parts that pipelines share."""

from typing import Any

from sidpath.kubeflow.components import component
from sidpath.stages.registry import STAGES


class Steps:
    """Adds stages to a pipeline, passing each the artifacts that earlier ones made."""

    def __init__(self, **parameters: Any) -> None:
        """`parameters` are the pipeline's own, such as `store` and `train_options`."""
        self.parameters, self.artifacts = parameters, dict[str, Any]()

    def add(self, name: str, **given: Any) -> Any:
        """A stage's input is the latest output of the same name, unless it is `given`."""
        stage = STAGES[name]
        arguments = {
            key: self.parameters[key] for key in stage.parameters if key in self.parameters
        }
        arguments |= {key: self.artifacts[key] for key in stage.inputs if key in self.artifacts}
        if stage.options.model_fields:
            options = self.parameters[f"{name.replace('-', '_')}_options"]
            arguments |= {"preset": self.parameters["preset"], "options": options}
        task = component(stage)(**(arguments | given))
        self.artifacts |= task.outputs
        # A cache key covers the name of a table or a store, never its contents.
        return task.set_caching_options(name != "snapshot" and "store" not in stage.parameters)

    def judge_and_publish(self) -> None:
        for name in ("evaluate", "gate", "report"):
            self.add(name)
        self.add("publish", model=self.artifacts["final_model"])
