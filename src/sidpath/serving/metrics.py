"""What a server tells Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

LATENCIES = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        ours: dict = {"namespace": "sidpath_serve", "registry": self.registry}
        self.requests = Counter("requests", "Calls answered.", ["call", "status"], **ours)
        self.latency = Histogram(
            "latency_seconds", "Time to answer.", ["call"], buckets=LATENCIES, **ours
        )
        self.batch = Histogram(
            "batch_size", "Requests decoded together.", buckets=[2**n for n in range(9)], **ours
        )
        self.release_age = Gauge("release_age_seconds", "Since the release was published.", **ours)
        self.index_age = Gauge(
            "index_age_seconds",
            "Since its catalogue was read, or the live writer last ran.",
            **ours,
        )
        self.behind = Gauge("behind", "Whether the store is unreadable, or its release is.", **ours)
        self.failures = Counter("load_failures", "Reads of the store that failed.", **ours)
        self.swaps = Counter("swaps", "Releases swapped in.", **ours)
