"""The publish stage."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from sidpath import artifacts
from sidpath.errors import ConflictError, SidpathError
from sidpath.files import read_json, write_json
from sidpath.refreshing.change import Change
from sidpath.refreshing.contents import refreshed
from sidpath.refreshing.updater import Updater
from sidpath.release.contents import Contents, task_of
from sidpath.release.options import PublishOptions
from sidpath.release.store import Entry, Store, Stored

log = logging.getLogger(__name__)
TRIES = 5  # against other writers, each time on top of what they published


def publish(
    store: str,
    items: Path,
    events: Path,
    embeddings: Path,
    index: Path,
    model: Path,
    evaluation: Path,
    decision: Path,
    report: Path,
    release: Path,
    options: PublishOptions,
    **origins: Path,
) -> dict[str, Any]:
    verdict = read_json(decision / "decision.json")
    if not verdict["publish"]:
        raise SidpathError(
            f"The gate refused this release. {' '.join(verdict['reasons'])} "
            "The store is unchanged. To publish it all the same, set gate.force=true."
        )
    config = {
        "task": task_of(model),
        "embed": artifacts.read_manifest(embeddings).config,
        "newest": read_json(events / "snapshot.json")["newest"],
        "training": artifacts.hash_of(model)[:12],
        "catalogue_time": artifacts.read_manifest(items).created,
    }
    parts = {"items": items, "index": index, "model": model, **origins}
    trained = Contents(parts, evaluation / "metrics.json", report, config)
    target = Store(store)

    def build(current: Entry | None, scratch: Path) -> Contents:
        if (current and current.summary["training"]) not in (verdict["rival"], config["training"]):
            raise ConflictError(
                "Nothing was published: during this run the store moved to another model than "
                "the one that the gate judged against. Run again."
            )
        if not current or current.summary["catalogue_time"] <= config["catalogue_time"]:
            return trained
        log.info("a refresh overtook this run, so its catalogue is kept")
        updater = Updater(trained)
        change = Change.between(updater.catalogue, target.open(current.id).contents.catalogue())
        return refreshed(updater, change, current.summary["catalogue_time"], scratch)

    return {"release": publish_on_top(target, build, options, release)}


def publish_on_top(
    store: Store,
    build: Callable[[Entry | None, Path], Contents],
    options: PublishOptions,
    receipt: Path,
) -> dict[str, Any]:
    """Publish what `build` makes of the current release, again if another writer gets in first."""
    for left in reversed(range(TRIES)):
        entry = store.current()
        with TemporaryDirectory() as scratch:
            contents, before = build(entry, Path(scratch)), _intact(store)
            summary, churn = contents.summary(), _churn(before, contents)
            if entry and before and entry.summary["build"] == summary["build"]:
                log.info("the current release is this very build")
                break
            try:
                entry = store.publish(contents.write, summary, entry.id if entry else None)
                break
            except ConflictError:
                if not left:
                    raise
    assert entry is not None
    write_json(receipt / "release.json", {"store": store.location, "release": entry.id})
    if options.keep:
        with suppress(ConflictError):  # the next run prunes instead
            store.prune(options.keep)
    return {"id": entry.id, "sid_churn": churn, "last_good_release_timestamp_seconds": time.time()}


def _intact(store: Store) -> Stored | None:
    try:
        return store.open()
    except SidpathError:
        return None


def _churn(before: Stored | None, after: Contents) -> float:
    """The share of the items in both whose SID differs."""
    if before is None:
        return 0.0
    old, new = before.contents.sids(), after.sids()
    return (
        old.join(new, "item_id").select((pl.col("sid") != pl.col("sid_right")).mean()).item() or 0.0
    )
