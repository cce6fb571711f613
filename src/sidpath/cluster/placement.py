"""What a stage's pod asks of the cluster."""

from typing import Any

from kfp import kubernetes

from sidpath.cluster.options import CLUSTER, USER, Cluster
from sidpath.cluster.pods import TOLERATION

TRAINERS = ("train", "train-ugr")
POD_FIELDS = {
    "POD_NAME": "metadata.name",
    "POD_NAMESPACE": "metadata.namespace",
    "POD_UID": "metadata.uid",
}


def place(task: Any, stage: str, cluster: Cluster) -> None:
    # A stage writes nothing until it is whole, and publishing the same build twice is a no-op.
    # Training may be pre-empted many times, and resumes from its checkpoint.
    task.set_retry(5 if stage in TRAINERS else 2, backoff_duration="30s", backoff_factor=2)
    if cluster.pushgateway:
        task.set_env_variable("SIDPATH_PUSHGATEWAY", cluster.pushgateway)
    delegates = stage in TRAINERS and cluster.nodes > 1  # to a TrainJob, which it only follows
    on_gpu = cluster.on_gpu(stage) and not delegates
    cpu, memory = ("500m", "2Gi") if delegates else cluster.size(stage)
    task.set_cpu_request(cpu).set_memory_request(memory)
    if not delegates and cpu.isdigit():  # torch would start a thread for each core of the node
        task.set_env_variable("OMP_NUM_THREADS", cpu)
    if stage in TRAINERS and cluster.on_gpu(stage):
        task.set_env_variable("SIDPATH_PROCESSES", str(cluster.gpus))
    if on_gpu:
        task.set_accelerator_type(cluster.accelerator)
        task.set_accelerator_limit(cluster.gpus if stage in TRAINERS else 1)
    if cluster.platform == "vertex":  # which chooses a machine by the limits
        task.set_cpu_limit(cpu).set_memory_limit(memory)
        return

    kubernetes.set_security_context(task, run_as_user=USER, run_as_non_root=True)
    if cluster.volume_claim:
        kubernetes.mount_pvc(task, cluster.volume_claim, "/data")
    if stage == "label":
        kubernetes.use_secret_as_env(
            task, cluster.llm_secret, {"api-key": "SIDPATH_LLM_API_KEY"}, True
        )
    if on_gpu:
        for label, value in cluster.gpu_selector.items():
            kubernetes.add_node_selector(task, label, value)
        kubernetes.add_toleration(task, **TOLERATION)
        kubernetes.empty_dir_mount(task, "shm", "/dev/shm", medium="Memory")
    if delegates:
        task.set_env_variable(CLUSTER, cluster.model_dump_json(exclude_defaults=True))
        for variable, field in POD_FIELDS.items():
            kubernetes.use_field_path_as_env(task, variable, field)
