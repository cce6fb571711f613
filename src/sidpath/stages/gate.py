"""The gate stage."""

from importlib import import_module
from pathlib import Path
from typing import Any

import polars as pl

from sidpath.evaluation.gate import Check, check_crowding, compare
from sidpath.evaluation.options import GateOptions
from sidpath.files import read_json, write_json
from sidpath.release.contents import task_of
from sidpath.release.store import Store, Stored
from sidpath.stages.snapshot import load_events, load_items


def gate(
    store: str,
    items: Path,
    events: Path,
    model: Path,
    evaluation: Path,
    decision: Path,
    options: GateOptions,
) -> dict[str, Any]:
    scores = pl.read_parquet(evaluation / "scores.parquet", glob=False)
    checks = [compare(scores, "popularity", options, clearly=False)]
    if task_of(model) == "search":
        bm25 = compare(scores, "BM25", options, clearly=True)
        checks.append(Check(bm25.passed or not options.beat_bm25, bm25.reason))
        health = read_json(evaluation / "metrics.json")["health"]
        checks.append(check_crowding(health["codebook_items_per_sid"], options))
    Store(store).check(task_of(model))
    current = Store(store).current()
    if current and not options.force:
        rival = Store(store).open(current.id)
        checks.append(_against_release(rival, scores, items, events, options))
    reasons = [check.reason for check in checks]
    if options.force:
        reasons.append("Published regardless, since gate.force is set.")
    publish = options.force or all(check.passed for check in checks)
    write_json(
        decision / "decision.json",
        {"publish": publish, "reasons": reasons, "rival": current and current.summary["training"]},
    )
    return {"decision": {"release_refused": int(not publish)}}


def _against_release(
    rival: Stored, scores: pl.DataFrame, items: Path, events: Path, options: GateOptions
) -> Check:
    """The release has learnt from older events, held out here or not; only newer ones are fair."""
    newest = rival.config["newest"]
    fair = scores.filter(pl.col("timestamp") > newest) if newest is not None else scores.clear()
    name = f"release {rival.entry.id}, on data newer than its snapshot"
    if len(fair) >= options.least_examples:
        from sidpath.retrieval.tasks import open_contents  # and torch with it

        theirs = import_module(f"sidpath.evaluation.{rival.config['task']}").score_release(
            open_contents(rival.contents, options.device),
            load_items(items),
            load_events(events),
            fair["example"].to_numpy(),
        )
        fair = fair.with_columns(**{f"{name}/{metric}": theirs[metric] for metric in theirs})
    return compare(fair, name, options, clearly=True)
