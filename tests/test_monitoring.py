import re
from pathlib import Path

from servers import free_port

from sidpath.monitoring import METRICS, monitored


def test_an_outage_does_not_fail_a_stage(monkeypatch):
    monkeypatch.setenv("SIDPATH_PUSHGATEWAY", f"http://127.0.0.1:{free_port()}")
    with monitored("train") as figures:
        figures["loss"] = 1.5
    assert figures["stage_success"] == 1


def test_alerts_and_the_dashboard_name_real_metrics():
    for file in (Path(__file__).parents[1] / "manifests/base/monitoring").iterdir():
        assert set() < set(re.findall(r"sidpath_(\w+)", file.read_text())) <= set(METRICS)
