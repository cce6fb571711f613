"""What every pod of ours has in common."""

from typing import Any

from sidpath.cluster.options import GPU, USER

TOLERATION = {"key": GPU, "operator": "Exists", "effect": "NoSchedule"}
POD_SECURITY = {
    "runAsNonRoot": True,
    "runAsUser": USER,
    "fsGroup": USER,
    "seccompProfile": {"type": "RuntimeDefault"},
}
CONTAINER_SECURITY = {
    "allowPrivilegeEscalation": False,
    "readOnlyRootFilesystem": True,
    "capabilities": {"drop": ["ALL"]},
}


def mounted(volumes: dict[str, dict[str, Any]]) -> tuple[list[Any], list[Any]]:
    """A pod's volumes and its container's mounts, from each path's source. /tmp is always one."""
    volumes = {"/tmp": {"emptyDir": {}}, **volumes}
    names = {path: path.rsplit("/", 1)[1] for path in volumes}
    return (
        [{"name": names[path], **source} for path, source in volumes.items()],
        [{"name": name, "mountPath": path} for path, name in names.items()],
    )
