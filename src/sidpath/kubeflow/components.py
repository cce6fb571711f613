"""The container component of a stage, derived from its declaration."""

import inspect
from dataclasses import dataclass
from typing import Any

from kfp import dsl

from sidpath.cluster.options import IMAGE
from sidpath.stages.spec import Stage

REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Argument:
    name: str
    annotation: Any
    default: Any
    about: str


def component(stage: Stage, image: str = IMAGE) -> Any:
    def container(*_: Any) -> dsl.ContainerSpec:
        command = ["sidpath", "stage", stage.name]
        return dsl.ContainerSpec(image, command, [dsl.PIPELINE_TASK_EXECUTOR_INPUT_PLACEHOLDER])

    # kfp reads a component's interface from a function's signature and docstring.
    arguments = sorted(_arguments(stage), key=lambda argument: argument.default is not REQUIRED)
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    vars(container)["__signature__"] = inspect.Signature(
        [
            inspect.Parameter(a.name, kind, default=a.default, annotation=a.annotation)
            for a in arguments
        ]
    )
    container.__name__ = stage.name.replace("-", "_")
    container.__doc__ = f"{stage.about}\n\nArgs:\n" + "".join(
        f"    {argument.name}: {argument.about}\n" for argument in arguments
    )
    return dsl.container_component(container)


def _arguments(stage: Stage) -> list[Argument]:
    arguments = [
        Argument(name, str, REQUIRED if spec.default is None else spec.default, spec.about)
        for name, spec in stage.parameters.items()
    ]
    for direction, ports in ((dsl.Input, stage.inputs), (dsl.Output, stage.outputs)):
        for name, port in ports.items():
            annotation = direction[getattr(dsl, port.type)]
            arguments.append(
                Argument(name, annotation, None if port.optional else REQUIRED, port.about)
            )
    if stage.options.model_fields:
        arguments.append(Argument("preset", str, "default", "`default` or `paper`."))
        names = ", ".join(stage.options.model_fields)
        arguments.append(
            Argument("options", dict, {}, f"Any of {names}. They win over the preset.")
        )
    return arguments
