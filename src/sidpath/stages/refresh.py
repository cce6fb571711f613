"""The refresh stage."""

import logging
from pathlib import Path
from typing import Any

from sidpath import artifacts
from sidpath.errors import InputError
from sidpath.refreshing.change import Change
from sidpath.refreshing.contents import refreshed
from sidpath.refreshing.updater import Updater
from sidpath.release.contents import Contents
from sidpath.release.options import RefreshOptions
from sidpath.release.store import Entry, Store
from sidpath.stages.publish import publish_on_top
from sidpath.stages.snapshot import load_items

log = logging.getLogger(__name__)


def refresh(store: str, items: Path, release: Path, options: RefreshOptions) -> dict[str, Any]:
    target, read_at, counts = Store(store), artifacts.read_manifest(items).created, {}

    def build(current: Entry | None, scratch: Path) -> Contents:
        stored = target.open(current.id if current else None)
        if stored.config["catalogue_time"] > read_at:
            log.info("the current release already has a newer catalogue")
            return stored.contents
        updater = Updater(stored.contents)
        change = Change.between(updater.catalogue, load_items(items, vectors=True))
        if (
            share := change.counts["removed"] / max(stored.entry.summary["items"], 1)
        ) > options.most_removed:
            raise InputError(
                f"This catalogue lacks {share:.0%} of the current items, and a refresh takes the "
                "whole catalogue. If they really are gone, set refresh.most_removed=1."
            )
        counts.update({f"items_{name}": count for name, count in change.counts.items()})
        log.info("%(added)d items added, %(changed)d changed, %(removed)d removed", change.counts)
        return refreshed(updater, change, read_at, scratch)

    return {"release": publish_on_top(target, build, options, release) | counts}
