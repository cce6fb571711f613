"""Pushing a stage's figures to a Prometheus Pushgateway. An outage never fails a run."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger(__name__)
TIMEOUT_SECONDS = 3
# Stages report these as the metadata of their outputs.
METRICS = {
    "stage_duration_seconds": "How long the stage's last run took.",
    "stage_success": "Whether the stage's last run succeeded.",
    "stage_finished_timestamp_seconds": "When the stage's last run ended.",
    "rows_items": "Items in the snapshot.",
    "rows_events": "Events or clicks in the snapshot.",
    "rows_dropped": "Rows that the snapshot dropped.",
    "llm_prompt_tokens": "Tokens that the LLM read in the last run.",
    "llm_completion_tokens": "Tokens that the LLM wrote in the last run.",
    "llm_retries": "Requests that were tried again in the last run.",
    "llm_failures": "Labels that failed in the last run.",
    "loss": "The last training loss.",
    "recall_at_10": "Recall@10 on the test data.",
    "recall_at_200": "Recall@200 on the test data.",
    "ndcg_at_10": "NDCG@10 on the test data.",
    "codebook_collision_rate": "Share of SIDs that hold several items.",
    "codebook_items_per_sid": "Mean number of items per SID.",
    "codebook_least_use": "Share of codes in use, at the level with the least.",
    "release_refused": "Whether the gate refused the last model.",
    "sid_churn": "Share of items whose SID the last release changed.",
    "items_added": "Items that the last refresh added.",
    "items_changed": "Items that the last refresh changed.",
    "items_removed": "Items that the last refresh removed.",
    "last_good_release_timestamp_seconds": "When a run last left a good release current.",
}


@contextmanager
def monitored(stage: str) -> Iterator[dict[str, Any]]:
    """Push the stage's duration and outcome, with whatever the block adds to the dict."""
    figures: dict[str, Any] = {"stage_success": 0}
    started = time.time()
    try:
        yield figures
        figures["stage_success"] = 1
    finally:
        figures["stage_finished_timestamp_seconds"] = time.time()
        figures["stage_duration_seconds"] = time.time() - started
        if gateway := os.environ.get("SIDPATH_PUSHGATEWAY"):
            _push(gateway, stage, figures)


def _push(gateway: str, stage: str, figures: dict[str, Any]) -> None:
    from http.client import HTTPException

    from prometheus_client import CollectorRegistry, Gauge, pushadd_to_gateway

    registry = CollectorRegistry()
    for name in METRICS.keys() & figures.keys():
        Gauge(f"sidpath_{name}", METRICS[name], registry=registry).set(figures[name])
    group = {
        name: os.environ.get(f"SIDPATH_{name.upper()}", "")
        for name in ("retriever", "pipeline", "shard")
    }
    group = {name: value for name, value in group.items() if value} | {"stage": stage}
    try:
        # Adding, not replacing, lets the time of the last good release outlive a failed run.
        pushadd_to_gateway(gateway, "sidpath", registry, group, TIMEOUT_SECONDS)
    except (OSError, ValueError, HTTPException) as error:
        log.warning("metrics were not pushed (%s)", type(error).__name__)
