"""A deployment's servers and its live writer, as Kubernetes resources."""

from typing import Any

from sidpath.cluster.options import Deployment
from sidpath.cluster.pods import CONTAINER_SECURITY, POD_SECURITY, mounted
from sidpath.serving.options import TOKEN

PORT = 8080
ACCOUNTS = {"serve": "sidpath-server", "live": "sidpath-live"}


def serving_resources(deployment: Deployment) -> list[dict[str, Any]]:
    serving, name = deployment.serving, f"{deployment.name}-serve"
    servers = _labels(deployment, "serve")
    busy = {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 60}}
    specs: dict[tuple[str, str], Any] = {
        ("v1", "Service"): {
            "selector": servers,
            "ports": [{"name": "http", "port": 80, "targetPort": "http"}],
        },
        ("autoscaling/v2", "HorizontalPodAutoscaler"): {
            "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": name},
            "minReplicas": serving.replicas[0],
            "maxReplicas": serving.replicas[1],
            "metrics": [{"type": "Resource", "resource": busy}],
        },
        ("policy/v1", "PodDisruptionBudget"): {
            "maxUnavailable": 1,
            "selector": {"matchLabels": servers},
        },
    }
    return [
        *_servers(deployment),
        *(_resource(*kind, name, spec) for kind, spec in specs.items()),
        *(_writer(deployment) if serving.events else []),
    ]


def _servers(deployment: Deployment) -> list[dict[str, Any]]:
    token = {"name": deployment.serving.token_secret, "key": "token", "optional": True}
    ready, alive = ({"httpGet": {"path": p, "port": "http"}} for p in ("/readyz", "/healthz"))
    container = {
        "args": [f"--port={PORT}"],
        "env": [{"name": TOKEN, "valueFrom": {"secretKeyRef": token}}],
        "startupProbe": ready | {"periodSeconds": 5, "failureThreshold": 120},
        "readinessProbe": ready | {"timeoutSeconds": 5},
        "livenessProbe": alive | {"timeoutSeconds": 10, "failureThreshold": 6},
        # The Service goes on sending calls for a moment after a pod is told to stop.
        "lifecycle": {"preStop": {"exec": {"command": ["sleep", "5"]}}},
    }
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 0}}
    callers = [{"podSelector": {"matchLabels": deployment.serving.clients}}]
    return _workload(deployment, "serve", container, {"strategy": strategy}, callers)


def _writer(deployment: Deployment) -> list[dict[str, Any]]:
    container = {"args": [f"--events={deployment.serving.events}", f"--metrics-port={PORT}"]}
    alone = {"replicas": 1, "strategy": {"type": "Recreate"}}
    return _workload(deployment, "live", container, alone, [])


def _workload(
    deployment: Deployment,
    command: str,
    container: dict[str, Any],
    spec: dict[str, Any],
    callers: list[dict[str, Any]],
) -> list[dict[str, Any]]:
    """A Deployment, and a policy that lets in only `callers` and Prometheus."""
    cluster, labels = deployment.cluster, _labels(deployment, command)
    claim = {"claimName": cluster.volume_claim, "readOnly": command == "serve"}
    volumes, mounts = mounted(
        {"/data": {"persistentVolumeClaim": claim}} if cluster.volume_claim else {}
    )
    cpu, memory = cluster.size(command)
    threads = {"name": "OMP_NUM_THREADS", "value": cpu if cpu.isdigit() else "1"}
    container = container | {
        "name": command,
        "image": cluster.image,
        "command": ["sidpath", command, f"--store={deployment.store}", "--host=0.0.0.0"],
        "env": [*container.get("env", []), threads],
        "ports": [{"name": "http", "containerPort": PORT}],
        "resources": {"requests": {"cpu": cpu, "memory": memory}},
        "securityContext": CONTAINER_SECURITY,
        "volumeMounts": mounts,
    }
    scraped = {"prometheus.io/scrape": "true", "prometheus.io/port": str(PORT)}
    pod = {
        "metadata": {"labels": labels, "annotations": scraped},
        "spec": {
            "serviceAccountName": ACCOUNTS[command],
            "securityContext": POD_SECURITY,
            "containers": [container],
            "volumes": volumes,
        },
    }
    monitoring = {"kubernetes.io/metadata.name": deployment.serving.monitoring_namespace}
    callers = [*callers, {"namespaceSelector": {"matchLabels": monitoring}}]
    policy = {
        "podSelector": {"matchLabels": labels},
        "policyTypes": ["Ingress"],
        "ingress": [{"from": callers, "ports": [{"port": PORT}]}],
    }
    name, spec = f"{deployment.name}-{command}", spec | {"selector": {"matchLabels": labels}}
    return [
        _resource("apps/v1", "Deployment", name, spec | {"template": pod}),
        _resource("networking.k8s.io/v1", "NetworkPolicy", name, policy),
    ]


def _labels(deployment: Deployment, command: str) -> dict[str, str]:
    return {"retriever": deployment.name, "app.kubernetes.io/component": f"sidpath-{command}"}


def _resource(version: str, kind: str, name: str, spec: dict[str, Any]) -> dict[str, Any]:
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec}
