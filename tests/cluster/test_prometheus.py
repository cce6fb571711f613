import subprocess
from pathlib import Path

import polars as pl
import pytest
import urllib3
import yaml
from conftest import run_recommend
from servers import eventually, free_port, running

import sidpath

pytestmark = pytest.mark.cluster


def test_alerts():
    rules = Path(__file__).with_name("alerts_test.yaml")
    done = subprocess.run(["promtool", "test", "rules", rules], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_prometheus_scrapes_a_run(shop, tmp_path, monkeypatch):
    gateway, server = free_port(), free_port()
    job = {
        "job_name": "push",
        "honor_labels": True,
        "static_configs": [{"targets": [f"127.0.0.1:{gateway}"]}],
    }
    config = {"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))
    flags = [f"--config.file={tmp_path}/prometheus.yml", f"--storage.tsdb.path={tmp_path}/data"]
    monkeypatch.setenv("SIDPATH_PUSHGATEWAY", f"http://127.0.0.1:{gateway}")

    def ask(query):
        reply = urllib3.request(
            "GET", f"http://127.0.0.1:{server}/api/v1/query", fields={"query": query}
        )
        return [float(found["value"][1]) for found in reply.json()["data"]["result"]]

    with (
        running(
            [
                "prometheus-pushgateway",
                f"--web.listen-address=127.0.0.1:{gateway}",
                "--persistence.file=",
            ],
            gateway,
        ),
        running(["prometheus", f"--web.listen-address=127.0.0.1:{server}", *flags], server),
    ):
        assert run_recommend(shop, tmp_path / "store", f"--cache={tmp_path}/cache") == 0
        good = eventually(lambda: ask("sidpath_last_good_release_timestamp_seconds"))
        assert ask("sidpath_recall_at_10") == [
            sidpath.load(tmp_path / "store").metrics["Recall@10"]
        ]
        assert ask('sidpath_stage_success{pipeline="recommend"}') == [1] * 9
        assert ask("sidpath_rows_items") == [192]
        assert ask("sidpath_loss")[0] > ask("sidpath_sid_churn")[0] == 0

        untrained = [
            "--set=train.learning_rate=1e-9",
            "--set=gate.least_examples=1",
            "--set=train.beam=1",
        ]
        newer = tmp_path / "newer.parquet"
        pl.read_parquet(shop / "interactions.parquet").with_columns(
            pl.col("timestamp") * 2
        ).write_parquet(newer)
        assert run_recommend(shop, tmp_path / "store", *untrained, interactions=newer) == 1
        eventually(lambda: ask('sidpath_stage_success{stage="publish"}') == [0])
        assert ask("sidpath_release_refused") == [1]
        assert ask("sidpath_last_good_release_timestamp_seconds") == good
