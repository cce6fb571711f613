"""The gate stage."""

from importlib import import_module
from pathlib import Path

import numpy as np
import polars as pl

from sidpath.evaluation.gate import Check, compare
from sidpath.evaluation.options import GateOptions
from sidpath.files import write_json
from sidpath.release.store import Store, Stored
from sidpath.retrieval.tasks import open_retriever, task_of
from sidpath.stages.snapshot import load_events, load_items


def gate(
    store: str,
    items: Path,
    events: Path,
    model: Path,
    evaluation: Path,
    decision: Path,
    options: GateOptions,
) -> None:
    scores = pl.read_parquet(evaluation / "scores.parquet", glob=False)
    ours, baseline, groups = (scores[name].to_numpy() for name in ("model", "baseline", "group"))
    checks = [compare(ours, baseline, groups, "popularity", options, clearly=False)]
    Store(store).check(task_of(model))
    current = Store(store).pointer().current
    if current and not options.force:
        rival = Store(store).open(current)
        checks.append(_against_release(rival, scores, items, events, options))
    reasons = [check.reason for check in checks]
    if options.force:
        reasons.append("Published regardless, since gate.force is set.")
    publish = options.force or all(check.passed for check in checks)
    write_json(
        decision / "decision.json", {"publish": publish, "reasons": reasons, "replaces": current}
    )


def _against_release(
    rival: Stored, scores: pl.DataFrame, items: Path, events: Path, options: GateOptions
) -> Check:
    """The release has learnt from older events, held out here or not; only newer ones are fair."""
    newest = rival.config["newest"]
    fair = scores.filter(pl.col("timestamp") > newest) if newest is not None else scores.clear()
    theirs = np.zeros(len(fair))
    if len(fair) >= options.least_examples:
        parts = (rival.folder / part for part in ("model", "index", "items"))
        theirs = import_module(f"sidpath.evaluation.{rival.config['task']}").score_release(
            open_retriever(*parts, device=options.device),
            load_events(events),
            load_items(items)["item_id"],
            fair["example"].to_numpy(),
        )
    name = f"release {rival.entry.id}, on data newer than its snapshot"
    return compare(fair["model"].to_numpy(), theirs, fair["group"].to_numpy(), name, options, True)
