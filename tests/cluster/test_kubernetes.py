"""Against a real kube-apiserver. No pod runs there, so the tests play the controllers' part."""

import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from google.protobuf.json_format import ParseDict
from kfp.pipeline_spec.pipeline_spec_pb2 import PipelineSpec, PlatformSpec
from servers import eventually, free_port, running

import sidpath
from sidpath.cluster import train_job
from sidpath.cluster.deployment import Compiled
from sidpath.cluster.options import Cluster
from sidpath.errors import SidpathError, StageError
from sidpath.files import cache_folder
from sidpath.kubeflow import launcher
from sidpath.kubeflow.local import LocalRun

pytestmark = pytest.mark.cluster
OVERLAYS = Path(__file__).parents[2] / "manifests/overlays"
SCHEMAS = Path(os.environ.get("SIDPATH_SCHEMAS", ""))
CLUSTER = Cluster(gpu_image="gpu", gpu_selector={"pool": "gpu"}, nodes=2, volume_claim="data")


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    crds = [file for file in SCHEMAS.glob("*/*.yaml") if "kubeflow.org_" in file.name]
    if not crds:
        pytest.skip("SCHEMAS does not hold Kubeflow's CRDs")
    folder = tmp_path_factory.mktemp("kubernetes")
    subprocess.run(["openssl", "genrsa", "-out", folder / "key"], check=True, capture_output=True)
    (folder / "tokens").write_text("admin-token,admin,1,system:masters\n")
    etcd, peer, port = (free_port() for _ in range(3))
    store = f"http://127.0.0.1:{etcd}"
    store_flags = (
        f"--listen-client-urls={store} --advertise-client-urls={store} --data-dir={folder}/etcd"
    )
    flags = (
        f"--etcd-servers={store} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 "
        f"--secure-port={port} --cert-dir={folder} --token-auth-file={folder}/tokens "
        f"--service-account-key-file={folder}/key --service-account-signing-key-file={folder}/key "
        "--service-account-issuer=https://127.0.0.1 --authorization-mode=RBAC "
        "--endpoint-reconciler-type=none --service-cluster-ip-range=127.1.0.0/24"
    )

    def config(token):
        server = {
            "server": f"https://127.0.0.1:{port}",
            "certificate-authority": f"{folder}/apiserver.crt",
        }
        entries = {
            "cluster": server,
            "user": {"token": token},
            "context": {"cluster": "it", "user": "it"},
        }
        settings = {f"{kind}s": [{"name": "it", kind: entry}] for kind, entry in entries.items()}
        (file := folder / f"config-{len(token)}").write_text(
            json.dumps({**settings, "current-context": "it"})
        )
        return str(file)

    def call(*arguments, check=True, send=None):
        command = [
            "kubectl",
            f"--kubeconfig={admin}",
            f"--cache-dir={folder}",
            "-n",
            "sidpath",
            *arguments,
        ]
        done = subprocess.run(
            command, input=send and json.dumps(send), capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stderr
        return (done.stdout + done.stderr).strip()

    admin, call.config = config("admin-token"), config
    with (
        running(
            ["etcd", *store_flags.split(), f"--listen-peer-urls=http://127.0.0.1:{peer}"], etcd
        ),
        running(["kube-apiserver", *flags.split()], port),
    ):
        eventually(lambda: call("get", "--raw=/readyz", check=False) == "ok")
        call("create", *(f"--filename={file}" for file in crds))
        call("wait", "--for=condition=Established", "crd", "--all")
        call("create", f"--filename={SCHEMAS}/trainer/torch_distributed.yaml")
        call("apply", "--server-side", "-k", OVERLAYS / "kubeflow")
        yield call


@pytest.fixture
def as_runner(kubectl, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", kubectl.config(kubectl("create", "token", "sidpath-runner")))
    monkeypatch.setenv("POD_NAMESPACE", "sidpath")
    monkeypatch.setattr(train_job, "POLL_SECONDS", 0.05)


def listed(kubectl, kind):
    return json.loads(kubectl("get", kind, "-o=json"))["items"]


def admit(kubectl, spec):
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "probe"}, "spec": spec}
    return kubectl("create", "--dry-run=server", "-f-", send=pod, check=False)


def finish(kubectl, name, outcome):
    condition = {
        "type": outcome,
        "status": "True",
        "reason": "Why",
        "message": "node-1 ran out of memory",
    }
    status = {
        "status": {"conditions": [condition | {"lastTransitionTime": "2030-01-01T00:00:00Z"}]}
    }
    kubectl(
        "patch", "trainjob", name, "--subresource=status", "--type=merge", "-p", json.dumps(status)
    )


@pytest.mark.parametrize("overlay", ["gke", "kubeflow"])
def test_overlays_are_accepted_under_restricted_pod_security(kubectl, overlay):
    assert "Warning" not in kubectl(
        "apply", "--server-side", "--validate=strict", "-k", OVERLAYS / overlay
    )
    for version in listed(kubectl, "pipelineversions"):
        assert ParseDict(version["spec"]["pipelineSpec"], PipelineSpec()).root.dag.tasks
        ParseDict(version["spec"]["platformSpec"], PlatformSpec())
    pods = [
        job["spec"]["jobTemplate"]["spec"]["template"]["spec"]
        for job in listed(kubectl, "cronjobs")
    ]
    pods += [workload["spec"]["template"]["spec"] for workload in listed(kubectl, "deployments")]
    assert [admit(kubectl, pod) for pod in pods] == ["pod/probe created (server dry run)"] * 5
    assert "violates PodSecurity" in admit(kubectl, pods[0] | {"securityContext": {}})
    identities = [
        a
        for a in listed(kubectl, "serviceaccounts")
        if "gcp-service-account" in str(a["metadata"].get("annotations"))
    ]
    assert len(identities) == {"gke": 4, "kubeflow": 0}[overlay]


def test_accounts_can_do_what_they_need_and_no_more(kubectl):
    def rights(account):
        lines = kubectl("auth", "can-i", "--list", f"--as=system:serviceaccount:sidpath:{account}")
        return {" ".join(line.split()) for line in lines.splitlines()}

    for account in ("trainer", "server", "live"):
        assert rights(f"sidpath-{account}") == rights("nobody")
    assert rights("sidpath-runner") - rights("nobody") == {
        "workflowtaskresults.argoproj.io [] [] [create patch]",
        "pods [] [] [get]",
        "configmaps [] [kfp-launcher] [get]",
        "secrets [] [mlpipeline-minio-artifact] [get]",
        "trainjobs.trainer.kubeflow.org [] [] [create get delete]",
    }


def test_a_failed_train_job_is_reported_and_deleted(kubectl, as_runner):
    with ThreadPoolExecutor() as pool:
        following = pool.submit(
            train_job.run_train_job, train_job.manifest("a", "train", ["x"], CLUSTER, 2)
        )
        (job,) = eventually(lambda: following.done() or listed(kubectl, "trainjobs"))
        finish(kubectl, "a", "Failed")
    with pytest.raises(SidpathError, match="node-1 ran out of memory"):
        following.result()
    assert listed(kubectl, "trainjobs") == []
    (nodes,) = job["spec"]["runtimePatches"][0]["trainingRuntimeSpec"]["template"]["spec"][
        "replicatedJobs"
    ]
    pod = nodes["template"]["spec"]["template"]["spec"]
    pod["containers"][0]["image"] = job["spec"]["trainer"]["image"]
    assert admit(kubectl, pod) == "pod/probe created (server dry run)"


def test_a_pipeline_trains_through_a_train_job_and_cancelling_deletes_it(
    kubectl, as_runner, shop, tmp_path
):
    spec = next(yaml.safe_load_all(Compiled.of("recommend", "shop", Cluster(nodes=2)).yaml))
    arguments = {name: str(shop / f"{name}.parquet") for name in ("items", "interactions")}
    arguments |= {"embed_options": {"vector_column": "vector"}, "store": str(tmp_path)}
    run = LocalRun(spec, arguments | {"train_options": {"epochs": 4, "width": 32}}, cache_folder())

    def controller(action):
        (job,) = eventually(lambda: listed(kubectl, "trainjobs"))
        action(job)

    def cancel(_):
        found = subprocess.run(["pgrep", "-P", str(launcher._server()[0].pid)], capture_output=True)
        os.kill(int(found.stdout), signal.SIGTERM)

    def run_nodes(job):
        trainer, port = job["spec"]["trainer"], free_port()
        shared = {
            "NNODES": trainer["numNodes"],
            "NPROC_PER_NODE": trainer["numProcPerNode"],
            "MASTER_ADDR": "127.0.0.1",
            "MASTER_PORT": port,
        }
        command = [Path(sys.executable).with_name(trainer["command"][0]), *trainer["command"][1:]]
        nodes = [
            subprocess.Popen(
                command,
                env={
                    **os.environ,
                    "GLOO_SOCKET_IFNAME": "lo",
                    **{
                        f"PET_{name}": str(value)
                        for name, value in {**shared, "NODE_RANK": rank}.items()
                    },
                },
            )
            for rank in range(trainer["numNodes"])
        ]
        finish(
            kubectl,
            job["metadata"]["name"],
            "Failed" if any(node.wait() for node in nodes) else "Complete",
        )

    for task in run.order():
        if task == "train":
            threading.Thread(target=controller, args=(cancel,)).start()
            with pytest.raises(StageError):
                run.run_task(task)
            assert listed(kubectl, "trainjobs") == []
            threading.Thread(target=controller, args=(run_nodes,)).start()
        run.run_task(task)
    assert len(sidpath.load(tmp_path).recommend(["00001"])) == 10
