import json
import os
from pathlib import Path

import pytest
import yaml
from kfp_server import serving_kfp

from sidpath.cli.config import read_deployment
from sidpath.cli.main import main
from sidpath.cluster import api
from sidpath.cluster.deployment import Compiled
from sidpath.cluster.options import Cluster
from sidpath.cluster.resources import resource_files
from sidpath.files import read_json
from sidpath.kubeflow.local import LocalRun

ROOT = Path(__file__).parents[1]
CPU, GPU = (f"sidpath@sha256:{digit * 64}" for digit in "12")
SHOP = {
    "name": "shop",
    "items": "gs://b/i",
    "interactions": "gs://b/e",
    "store": "gs://b/s",
    "cache": "gs://b/c",
}


@pytest.fixture
def deployment(tmp_path):
    def write(**changes):
        (tmp_path / "shop.yaml").write_text(
            yaml.safe_dump({**SHOP, "cluster": {"image": CPU}, **changes})
        )
        return str(tmp_path / "shop.yaml")

    return write


@pytest.fixture(params=["plain", pytest.param("swagger", marks=pytest.mark.cluster)])
def kfp(request, monkeypatch):
    swagger = (
        Path(os.environ.get("SIDPATH_SCHEMAS", "")) / "pipelines/kfp_api_single_file.swagger.json"
    )
    if request.param == "swagger" and not swagger.exists():
        pytest.skip("SCHEMAS does not hold Kubeflow's swagger file")
    monkeypatch.setenv("SIDPATH_KFP_TOKEN", "test")
    monkeypatch.setattr(api, "POLL_SECONDS", 0)
    with serving_kfp(read_json(swagger) if request.param == "swagger" else None) as server:
        yield server


def test_deploy_can_be_repeated_and_changes_only_what_changed(kfp, deployment, capsys):
    def deploy(**changes):
        assert main(["deploy", deployment(host=kfp.url, **changes)]) == 0
        return [line.split()[1] for line in capsys.readouterr().out.splitlines()]

    assert deploy() == ["created"] * 3
    held = json.dumps(kfp.held)
    assert deploy() == ["unchanged"] * 3
    assert json.dumps(kfp.held) == held
    runs = {run["display_name"]: run for run in kfp.held["recurringRuns"].values()}
    assert {(r["mode"], r["max_concurrency"], r["no_catchup"]) for r in runs.values()} == {
        ("ENABLE", 1, True)
    }
    assert runs["shop-refresh"]["trigger"]["cron_schedule"]["cron"] == "0 */15 * * * *"
    assert runs["shop-retrain"]["runtime_config"]["parameters"]["tree"] == "keep"
    assert runs["shop-rebuild"]["runtime_config"]["parameters"]["tree"] == "stable"

    assert deploy(schedules={"retrain": "0 3 * * 1", "refresh": None}) == [
        "unchanged",
        "updated",
        "removed",
    ]
    assert deploy(cluster={"image": GPU}) == ["updated", "updated", "created"]
    assert [
        len(kfp.held[kind]) for kind in ("pipelines", "pipeline_versions", "recurringRuns")
    ] == [2, 4, 3]


def test_submit_follows_its_run_and_waits_for_an_unfinished_one(kfp, deployment, capsys):
    file = deployment(host=kfp.url)
    kfp.states = iter(["PENDING", "RUNNING", "FAILED", "SUCCEEDED", "SUCCEEDED"])
    assert main(["submit", file, "retrain"]) == 1
    assert "ended as FAILED" in capsys.readouterr().err
    (run,) = kfp.held["runs"].values()
    assert run["service_account"] == "sidpath-runner"
    run["state"] = "RUNNING"
    assert main(["submit", file]) == 0
    assert f"Waiting for run {run['run_id']}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"cluster": {"image": "sidpath:latest"}}, "pin sidpath:latest by digest"),
        ({"cluster": {"image": CPU, "shard": 2}}, "Did you mean 'shards'"),
        ({"store": "/tmp/store"}, "would vanish with its pod"),
        ({"options": {"train": {"widht": 1}}}, "Did you mean 'width'"),
        ({"schedules": {"refresh": "0 0 * * * *"}}, "five fields"),
    ],
)
def test_mistakes_in_a_deployment(deployment, tmp_path, capsys, changes, message):
    assert main(["compile", deployment(**changes), f"--out={tmp_path}"]) == 1
    assert message in capsys.readouterr().err


def test_stages_are_placed_cached_and_retried():
    cluster = Cluster(
        image=CPU,
        gpu_image=GPU,
        gpu_stages=["train-ugr", "embed"],
        gpus=2,
        gpu_selector={"pool": "gpu"},
        shards=2,
    )
    spec, platform = yaml.safe_load_all(Compiled.of("search", "shop", cluster).yaml)
    tasks, executors = spec["root"]["dag"]["tasks"], spec["deploymentSpec"]["executors"]
    pods = platform["platforms"]["kubernetes"]["deploymentSpec"]["executors"]
    containers = {
        name.removeprefix("exec-"): executor["container"] for name, executor in executors.items()
    }
    on_gpu = {
        name: c["resources"]["accelerator"]["resourceCount"]
        for name, c in containers.items()
        if c["image"] == GPU
    }
    assert on_gpu == {"embed": "1", "embed-2": "1", "embed-3": "1", "train-ugr": "2"}
    assert pods["exec-train-ugr"]["nodeSelector"]["labels"] == {"pool": "gpu"}
    assert pods["exec-train-ugr"]["tolerations"][0]["key"] == "nvidia.com/gpu"
    assert {name for name, pod in pods.items() if "secretAsEnv" in pod} == {
        "exec-label",
        "exec-label-2",
        "exec-label-3",
    }
    assert {name for name, task in tasks.items() if not task["cachingOptions"]} == {
        "snapshot",
        "gate",
        "publish",
    }
    assert all(task["retryPolicy"]["maxRetryCount"] for task in tasks.values())
    assert all(container["resources"]["resourceMemoryRequest"] for container in containers.values())
    assert all(p["description"] for p in spec["root"]["inputDefinitions"]["parameters"].values())


def test_the_vertex_variant_is_one_document(deployment, tmp_path):
    cluster = {"platform": "vertex", "image": CPU, "gpu_image": GPU, "accelerator": "NVIDIA_L4"}
    assert main(["compile", deployment(cluster=cluster), f"--out={tmp_path}"]) == 0
    (spec,) = yaml.safe_load_all((tmp_path / "shop-recommend.yaml").read_text())
    resources = spec["deploymentSpec"]["executors"]["exec-train"]["container"]["resources"]
    assert resources["accelerator"]["resourceType"] == "NVIDIA_L4"
    assert read_json(tmp_path / "shop-refresh.arguments.json")["refresh_options"] == {"keep": 20}


def test_shards_share_the_labeling_and_the_stage_collects_it(shop, llm, tmp_path):
    spec = next(yaml.safe_load_all(Compiled.of("search", "shop", Cluster(shards=2)).yaml))
    arguments = {name: str(shop / f"{name}.parquet") for name in ("items", "clicks")}
    arguments["label_options"] = {
        "endpoint": llm.url,
        "model": "sharded",
        "item_budget": 7,
        "query_budget": 0,
    }
    run, asked = LocalRun(spec, arguments, tmp_path), []
    for task in run.order():
        before, result = len(llm.requests), run.run_task(task)
        asked += [len(llm.requests) - before] * task.startswith("label")
        if task == "label-3":
            break
    assert sorted(asked[:2]) + asked[2:] == [3, 4, 0]
    assert read_json(result.outputs["labels"] / "labels.json")["asked"] == 7


@pytest.mark.parametrize("overlay", ["kubeflow", "gke"])
def test_the_overlays_resources_are_current(overlay):
    folder = ROOT / "manifests/overlays" / overlay
    for name, text in resource_files(read_deployment(str(folder / "sidpath.yaml"))).items():
        assert text == (folder / name).read_text(), "run make compile"
