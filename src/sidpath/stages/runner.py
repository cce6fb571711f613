"""Running one stage: checking its inputs, calling its function and sealing its outputs."""

import time
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sidpath import artifacts
from sidpath.options import Options
from sidpath.stages.spec import Stage


def run_stage(
    stage: Stage, parameters: Mapping[str, str], paths: Mapping[str, Path], options: Options
) -> dict[str, dict[str, Any]]:
    """Return the metadata of each output. `paths` holds the inputs and the outputs."""
    function, started = resolve_name(stage.function), time.time()
    inputs = {name: paths[name] for name in stage.inputs if name in paths}
    for name, path in inputs.items():
        if artifacts.is_artifact(path):
            artifacts.read_manifest(path, stage.inputs[name].kind)
    for name, port in stage.outputs.items():
        (paths[name] if port.is_folder else paths[name].parent).mkdir(parents=True, exist_ok=True)

    metadata = function(**parameters, **paths, options=options) or {}

    options = metadata.pop("options", options)
    sources = {stage.inputs[name].kind: artifacts.hash_of(path) for name, path in inputs.items()}
    for name, port in stage.outputs.items():
        metadata.setdefault(name, {})
        if port.is_folder:
            manifest = artifacts.seal(
                paths[name], port.kind, options.model_dump(), sources, started
            )
            metadata[name]["hash"] = manifest.hash
            if port.kind == "index":  # a model names the index that was made with it
                sources[port.kind] = manifest.hash
    return metadata
