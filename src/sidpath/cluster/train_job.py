"""Training on several nodes, as a Kubeflow Trainer TrainJob."""

import logging
import os
import time
from contextlib import suppress
from typing import Any

from kubernetes import client, config
from kubernetes.client import ApiException
from urllib3.exceptions import HTTPError

from sidpath.cluster.options import Cluster
from sidpath.cluster.pods import CONTAINER_SECURITY, POD_SECURITY, TOLERATION, mounted
from sidpath.errors import SidpathError

log = logging.getLogger(__name__)
GROUP, VERSION = "trainer.kubeflow.org", "v1alpha1"
POLL_SECONDS = 5.0
PATIENCE = 60  # polls in a row that may fail, as while a control plane is upgraded


def manifest(
    name: str, stage: str, command: list[str], cluster: Cluster, processes: int
) -> dict[str, Any]:
    sources: dict[str, dict[str, Any]] = {"/dev/shm": {"emptyDir": {"medium": "Memory"}}}
    if cluster.volume_claim:
        sources["/data"] = {"persistentVolumeClaim": {"claimName": cluster.volume_claim}}
    volumes, mounts = mounted(sources)
    pod: dict[str, Any] = {
        "serviceAccountName": cluster.trainer_account,
        "securityContext": POD_SECURITY,
        "volumes": volumes,
        "containers": [
            {"name": "node", "securityContext": CONTAINER_SECURITY, "volumeMounts": mounts}
        ],
    }
    cpu, memory = cluster.size(stage)
    resources: dict[str, Any] = {"requests": {"cpu": cpu, "memory": memory}}
    if cluster.on_gpu(stage):
        pod |= {"nodeSelector": cluster.gpu_selector, "tolerations": [TOLERATION]}
        resources["limits"] = {cluster.accelerator: cluster.gpus}
    job = {"name": "node", "template": {"spec": {"template": {"spec": pod}}}}
    patch = {"template": {"spec": {"replicatedJobs": [job]}}}
    metadata: dict[str, Any] = {"name": name, "labels": {"app.kubernetes.io/name": "sidpath"}}
    if "POD_UID" in os.environ:  # the job goes when this pod does, even if it is killed outright
        owner = {"name": os.environ["POD_NAME"], "uid": os.environ["POD_UID"]}
        metadata["ownerReferences"] = [{"apiVersion": "v1", "kind": "Pod", **owner}]
    return {
        "apiVersion": f"{GROUP}/{VERSION}",
        "kind": "TrainJob",
        "metadata": metadata,
        "spec": {
            "runtimeRef": {"name": "torch-distributed"},
            "runtimePatches": [{"manager": "sidpath", "trainingRuntimeSpec": patch}],
            "trainer": {
                "image": cluster.image_of(stage),
                "command": command,
                "numNodes": cluster.nodes,
                "numProcPerNode": processes,
                "resourcesPerNode": resources,
            },
        },
    }


def run_train_job(job: dict[str, Any]) -> None:
    """Create the job, or find an earlier try's, and follow it. It is deleted however it ends."""
    name = job["metadata"]["name"]
    if "KUBECONFIG" in os.environ:
        config.load_kube_config(os.environ["KUBECONFIG"])
    else:
        config.load_incluster_config()
    api = client.CustomObjectsApi()
    where = (GROUP, VERSION, os.environ["POD_NAMESPACE"], "trainjobs")
    try:
        try:
            api.create_namespaced_custom_object(*where, job, field_validation="Strict")
        except ApiException as error:
            if error.status != 409:
                raise
        log.info("following TrainJob %s", name)
        _follow(api, where, name)
    except ApiException as error:
        raise SidpathError(f"TrainJob {name}: {error.reason}: {error.body}") from None
    finally:
        with suppress(ApiException, HTTPError):
            api.delete_namespaced_custom_object(*where, name, _request_timeout=10)


def _follow(api: Any, where: tuple[str, ...], name: str) -> None:
    failures = 0
    while True:
        try:
            job = api.get_namespaced_custom_object(*where, name, _request_timeout=30)
            failures = 0
        except (ApiException, HTTPError) as error:
            job, failures = {}, failures + 1
            if getattr(error, "status", 500) in (403, 404) or failures > PATIENCE:
                raise
        for condition in job.get("status", {}).get("conditions", []):
            if condition["status"] == "True" and condition["type"] == "Complete":
                return
            if condition["status"] == "True" and condition["type"] == "Failed":
                raise SidpathError(
                    f"TrainJob {name} failed: {condition['reason']}: {condition['message']}"
                )
        time.sleep(POLL_SECONDS)
