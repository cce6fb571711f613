import re
from pathlib import Path

from servers import free_port

from sidpath.live.options import LiveOptions
from sidpath.live.writer import Writer
from sidpath.monitoring import METRICS, monitored
from sidpath.release.store import Store
from sidpath.serving.metrics import Metrics


def test_an_outage_does_not_fail_a_stage(monkeypatch):
    monkeypatch.setenv("SIDPATH_PUSHGATEWAY", f"http://127.0.0.1:{free_port()}")
    with monitored("train") as figures:
        figures["loss"] = 1.5
    assert figures["stage_success"] == 1


def test_alerts_and_the_dashboard_name_real_metrics():
    registries = Metrics().registry, Writer(Store("store"), "inbox", LiveOptions()).registry
    served = {family.name.removeprefix("sidpath_") for it in registries for family in it.collect()}
    for file in (Path(__file__).parents[1] / "manifests/base/monitoring").iterdir():
        named = re.findall(r"sidpath_(\w+?)(?:_total|_bucket|_sum|_count)?\b", file.read_text())
        assert set() < set(named) <= served | set(METRICS)
