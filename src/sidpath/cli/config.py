"""Options from `--config` and `--set`."""

from argparse import Namespace
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, TypeVar

import yaml

from sidpath.cluster.options import Deployment
from sidpath.data.text import read_text
from sidpath.errors import InputError
from sidpath.options import Options, unknown
from sidpath.stages.presets import resolve
from sidpath.stages.registry import STAGES

Kind = TypeVar("Kind", bound=Options)


def read_options(arguments: Namespace, stages: Collection[str]) -> dict[str, dict[str, Any]]:
    """The checked options that the user gave for each of `stages`."""
    given: dict[str, dict[str, Any]] = {stage: {} for stage in STAGES}
    for stage, values in _read_config(arguments.config).items():
        _of_stage(given, str(stage), STAGES).update(
            values or {}
        )  # one file may serve every pipeline
    for name, text in pairs(arguments.set, "--set", "stage.option=value").items():
        stage, _, option = name.partition(".")
        if not option:
            raise InputError(
                f"--set takes stage.option=value, such as train.width=64; got '{name}'."
            )
        option, _, key = option.partition(".")
        option, values = option.replace("-", "_"), _of_stage(given, stage, stages)
        values[option] = {**values.get(option, {}), key: text} if key else _value(text)
    if columns := pairs(getattr(arguments, "column", []), "--column", "ours=yours"):
        given["snapshot"]["columns"] = {**given["snapshot"].get("columns", {}), **columns}
    return {
        stage: resolve(STAGES[stage], arguments.preset, given[stage]).model_dump(
            include=set(given[stage])
        )
        for stage in stages
    }


def read_flags(arguments: Namespace, options: type[Kind], command: str) -> Kind:
    """Options that a command takes as flags of their own."""
    given = {name: getattr(arguments, name, None) for name in options.model_fields}
    return options.parse(
        {name: value for name, value in given.items() if value is not None}, command
    )


def read_deployment(file: str) -> Deployment:
    values = _yaml(read_text(Path(file).expanduser()), file)
    return Deployment.parse(values, "deployment")


def pairs(texts: Iterable[str], flag: str, shape: str) -> dict[str, str]:
    found = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"{flag} takes {shape}; got '{text}'.")
        found[name.strip()] = value
    return found


def _of_stage(
    given: dict[str, dict[str, Any]], name: str, valid: Collection[str]
) -> dict[str, Any]:
    if (stage := name.replace("_", "-")) not in valid:
        raise unknown("stage", name, valid)
    return given[stage]


def _value(text: str) -> Any:
    """A scalar stays text, for the option's own type to read."""
    return _yaml(text, "--set") if text == "null" or text.startswith(("{", "[")) else text


def _read_config(file: str | None) -> dict[str, Any]:
    config = (_yaml(read_text(Path(file).expanduser()), file) if file else None) or {}
    if not isinstance(config, dict) or not all(isinstance(v, dict | None) for v in config.values()):
        raise InputError(f"{file}: expected each stage's name with its options beneath it.")
    return config


def _yaml(source: str, name: str) -> Any:
    try:
        return yaml.safe_load(source)
    except yaml.YAMLError as error:
        raise InputError(f"{name}: not valid YAML: {' '.join(str(error).split())}") from None
