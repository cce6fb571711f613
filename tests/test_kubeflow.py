import json
import runpy
import subprocess
import sys
from pathlib import Path

import kfp
import polars as pl
import pytest
from kfp import local
from kfp.local import status, subprocess_task_handler

from sidpath.errors import InputError
from sidpath.files import files_under
from sidpath.kubeflow.compile import compile_all
from sidpath.kubeflow.executor import stage_options
from sidpath.release.store import Store
from sidpath.stages.registry import STAGES

ROOT = Path(__file__).parents[1]


def load(name):
    return kfp.components.load_component_from_file(ROOT / "components" / name / "component.yaml")


def test_generated_files_are_current(tmp_path):
    compile_all(tmp_path)
    for file in files_under(tmp_path):
        assert file.read_text() == (ROOT / file.relative_to(tmp_path)).read_text(), (
            "run make compile"
        )


@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_each_component_loads_alone(stage):
    spec = load(stage.name).component_spec
    assert set(spec.inputs) >= {*stage.parameters, *stage.inputs}
    assert {name: output.type.split("@")[0] for name, output in spec.outputs.items()} == {
        name: f"system.{port.type}" for name, port in stage.outputs.items()
    }


def test_options_as_kubeflow_passes_them():
    values = {"preset": "paper", "options": {"length": 3.0, "rho": 0.2}}
    options = stage_options(STAGES["build-tree"], values)
    assert (options.length, options.rho, options.base) == (3, 0.2, 4096)
    with pytest.raises(InputError, match=r"build-tree\.length"):
        stage_options(STAGES["build-tree"], {"options": {"length": 3.5}})


@pytest.fixture
def orchestrator(tmp_path, monkeypatch):
    """kfp's own local orchestrator, with each container command as a process."""

    class Handler:
        def __init__(self, full_command, **_):
            self.command = full_command

        def run(self):
            subprocess.run([sys.executable, "-m", *self.command], check=True)
            return status.Status.SUCCESS

    monkeypatch.setattr(subprocess_task_handler, "SubprocessTaskHandler", Handler)
    monkeypatch.setattr(local.config.LocalExecutionConfig, "instance", None)
    local.init(local.SubprocessRunner(use_venv=False), pipeline_root=str(tmp_path / "root"))


def test_kfp_runs_the_compiled_pipeline_to_the_same_release(orchestrator, shop, store, tmp_path):
    kfp.components.load_component_from_file(ROOT / "pipelines/recommend.yaml")(
        items=str(shop / "items.parquet"),
        interactions=str(shop / "interactions.parquet"),
        store=str(tmp_path / "store"),
        embed_options={"vector_column": "vector"},
        train_options={"epochs": 6, "width": 32, "learning_rate": 0.01},
    )
    ours, theirs = (Store(str(s)).open().entry.summary for s in (store, tmp_path / "store"))
    assert ours["build"] == theirs["build"]
    (output,) = (tmp_path / "root").glob("*/evaluate/executor_output.json")
    (metrics,) = json.loads(output.read_text())["artifacts"]["metrics"]["artifacts"]
    assert metrics["metadata"]["recall_at_10"] == ours["metrics"]["Recall@10"]


def test_the_example_uses_two_components_on_its_own_parquet(orchestrator, shop):
    theirs = runpy.run_path(str(ROOT / "examples/own_pipeline.py"))["catalogue_sids"]
    tokenizer = theirs(table=str(shop / "items.parquet")).output
    sids = pl.read_parquet(Path(tokenizer.path) / "ids.parquet")["sid"]
    assert sids.n_unique() == 192
    assert (sids.str.count_matches("-") == 3).all()
