"""No registry is needed: the base image is Debian, bootstrapped here."""

import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

import sidpath
from sidpath.kubeflow.local import LocalRun, load_pipeline

pytestmark = pytest.mark.cluster
ROOT = Path(__file__).parents[2]
BASE = "localhost/sidpath-test-base"


def output(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert done.returncode == 0, (done.stdout + done.stderr)[-3000:]
    return done.stdout.strip()


def test_containerfiles_pass_hadolint():
    assert (
        output(
            Path(sys.executable).with_name("hadolint"),
            "--ignore=DL3013",
            "--ignore=DL3042",
            *ROOT.glob("images/Containerfile.*"),
        )
        == ""
    )


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setenv("BUILDAH_ISOLATION", "chroot")
    if BASE not in output("buildah", "images"):
        output(
            "mmdebstrap",
            "--variant=apt",
            "--include=python3-venv,ca-certificates",
            "bookworm",
            tmp_path / "base.tar",
        )
        blank = output("buildah", "from", "scratch")
        output("buildah", "add", blank, tmp_path / "base.tar", "/")
        output("buildah", "config", "--env=PATH=/usr/sbin:/usr/bin:/sbin:/bin", blank)
        output("buildah", "commit", "--rm", blank, BASE)
    certificates = os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
    flags = [f"--build-arg=BASE={BASE}", f"--secret=id=certificates,src={certificates}"]
    if wheels := os.environ.get("PIP_FIND_LINKS"):
        flags += [
            f"--volume={wheels}:/wheels:ro",
            "--build-arg=PIP_FIND_LINKS=/wheels",
            "--build-arg=TORCH_INDEX=",
        ]
    hub = [
        f"--build-arg={name}={value}"
        for name, value in os.environ.items()
        if name.startswith("HF_HUB_")
    ]
    settings = {
        "KINDS": "cpu",
        "REPOSITORY": "localhost/sidpath-test",
        "MODELS": "sentence-transformers/all-MiniLM-L6-v2",
    }
    output(ROOT / "images/build", *flags, *hub, env=os.environ | settings)
    name = output(
        "buildah", "from", "--pull-never", f"localhost/sidpath-test:{sidpath.__version__}"
    )
    yield name
    output("buildah", "rm", name)


@pytest.mark.slow
def test_the_compiled_commands_run_in_the_image_without_root_or_a_hub(container, shop, tmp_path):
    data = shutil.copytree(shop, tmp_path / "data")
    (scratch := tmp_path / "scratch").mkdir()

    def inside(*command):
        output("chmod", "-R", "a+rwX", data, scratch)
        mounts = [f"--volume={scratch}:/tmp", f"--volume={data}:/data"]
        return output("buildah", "run", *mounts, container, "--", *command)

    def call(_, command, request, __):
        inside(
            *(request.replace(str(data), "/data") if part == "{{$}}" else part for part in command)
        )
        return 0

    arguments = {name: f"/data/{name}.parquet" for name in ("items", "interactions")}
    run = LocalRun(
        load_pipeline("recommend"),
        arguments | {"store": "/data/store", "train_options": {"epochs": 4}},
        data,
    )
    run.call = call
    for task in run.order():
        run.run_task(task)
    assert len(sidpath.load(data / "store").recommend(["00001"])) == 10
    assert inside("sh", "-c", "id -u; echo $HF_HUB_OFFLINE").split() == ["65532", "1"]
    written = "find / -xdev -user 65532 -not -path '/tmp*' -not -path '/data*' 2>/dev/null; true"
    assert inside("sh", "-c", written) == ""
