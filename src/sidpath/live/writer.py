"""The live writer. One move of the head commits a step whole, so a crash only repeats a step."""

import logging
import time
from dataclasses import replace
from pathlib import Path

import polars as pl
from prometheus_client import CollectorRegistry, Counter, Gauge

from sidpath import artifacts
from sidpath.data.files import is_table
from sidpath.data.items import without_vector
from sidpath.data.options import SnapshotOptions
from sidpath.errors import ConflictError, InputError, SidpathError
from sidpath.files import read_json, write_json
from sidpath.index.patch import Patch
from sidpath.live import events
from sidpath.live.options import LiveOptions
from sidpath.refreshing.change import Change
from sidpath.refreshing.updater import Updater
from sidpath.release.live import LiveLog
from sidpath.release.store import Store
from sidpath.storage.location import locate

log = logging.getLogger(__name__)
MOST_PATCHES = 500  # then one takes their place, so that a new server has few to read
SETTLE_SECONDS = 1  # a younger file may still be being written
RETRY_SECONDS = 30  # before a release that would not open is tried again


class Writer:
    updater: Updater
    base: pl.DataFrame  # the release's own catalogue

    def __init__(self, store: Store, inbox: str, options: LiveOptions) -> None:
        self.store, self.live, self.inbox, self.options = (
            store,
            LiveLog(store),
            locate(inbox),
            options,
        )
        self.release: str | None = None  # None: nothing in memory can be trusted
        self.refused: dict[str, float] = {}
        self.unused: dict[str, float] = {}
        self.faults = 0
        self.registry = registry = CollectorRegistry()
        self.outcomes = Counter("sidpath_live_files", "Files read.", ["outcome"], registry=registry)
        self.outcomes.labels("refused")  # from zero, so that the first counts as an increase
        self.changes = Counter(
            "sidpath_live_items", "Changes published.", ["change"], registry=registry
        )
        self.failures = Counter("sidpath_live_failures", "Steps that failed.", registry=registry)
        self.drift = Gauge(
            "sidpath_live_sid_drift",
            "Share of the last changed items whose SID moved.",
            registry=registry,
        )

    def run(self) -> None:
        """Until interrupted, or until another writer moves the head."""
        periods = {"encode": self.options.encode_seconds, "evict": self.options.evict_seconds}
        last = dict.fromkeys(periods, -float("inf"))
        while True:
            now = time.monotonic()
            due = {name: now - last[name] >= period for name, period in periods.items()}
            try:
                if self.follow() or any(due.values()):
                    self.step(**due)
                last |= {name: now for name in due if due[name]}
            except ConflictError:
                raise
            except (SidpathError, OSError) as error:
                self.release = None
                self.failures.inc()
                log.warning("a step failed, and will be tried again: %s", error)
            time.sleep(min(self.options.poll_seconds, *periods.values()))

    def follow(self) -> bool:
        """Open the current release if it is another. Returns whether the head has yet to follow."""
        if self.release is None:
            self.head, self.version = self.live.read()
            self.events, self.files = events.NO_EVENTS, dict[str, float]()
            if self.head.events:
                self.events, self.files = self.live.load(self.head.events, _load_state)
        current = self.store.require_current().id
        if current != self.release and time.monotonic() > self.refused.get(current, 0):
            try:
                self._open(current)
            except InputError as error:
                if self.head.release in (None, current):
                    raise
                self.refused = {current: time.monotonic() + RETRY_SECONDS}
                log.warning("staying on release %s: %s", self.head.release, error)
        if self.release is None:
            self._open(self.head.release or current)
        return self.release != self.head.release

    def step(self, encode: bool = True, evict: bool = True, settle: float = SETTLE_SECONDS) -> None:
        now, head, before = time.time(), self.head, (self.events, self.files)
        if afresh := self.release != head.release or len(head.patches) >= MOST_PATCHES:
            encode = evict = True
            self.updater = (
                Updater(self.updater.contents) if self.release == head.release else self.updater
            )
            read_at = self.updater.contents.config["catalogue_time"]
            self.events = events.under_release(self.events, self.base, read_at, now)
        self._read(now, settle)
        ended = events.ended(self.events, now)
        patch = self._encode(now) if encode else Patch()
        if evict:
            leaving = ended.join(self.updater.catalogue.filter("listed"), "item_id", "semi")
            patch = Patch.merged([patch, Patch(listing=leaving)])
            self._count({"evicted": len(leaving)})

        head = replace(
            head, release=self.release, patches=[] if afresh else head.patches, updated=now
        )
        if patch:
            head = replace(head, patches=[*head.patches, self.live.add("changes", patch.save)])
            self.updater.apply(patch)
        if patch or self.events is not before[0] or self.files != before[1]:
            evictions = self.live.add("changes", Patch(listing=ended).save) if len(ended) else None
            head = replace(head, ended=evictions, events=self.live.add("live", self._save_state))
        self.head, self.version = head, self.live.move(head, self.version)
        self.live.tidy(head, self.unused)

    def _open(self, release: str) -> None:
        contents = self.store.open(release).contents
        updater = Updater(contents)
        base = updater.catalogue
        if release == self.head.release:
            for patch in self.live.patches(self.head, release):
                updater.apply(patch)
        if self.release:
            self.store.forget(self.release)
        trained = SnapshotOptions(**artifacts.read_manifest(contents.parts["items"]).config)
        self.reading = trained.model_copy(
            update={"columns": trained.columns | self.options.columns}
        )
        self.release, self.updater, self.base = release, updater, base
        log.info("writing for release %s", release)

    def _read(self, now: float, settle: float) -> None:
        found = {
            name: written for name, written in self.inbox.files().items() if is_table(Path(name))
        }
        parts, files = [], {name: self.files[name] for name in found if name in self.files}
        for name, written in sorted(found.items(), key=lambda pair: pair[::-1]):
            if written == files.get(name) or 0 <= now - written < settle:
                continue
            file = (self.inbox / name).fetch()
            try:
                parts.append(
                    events.read_item_events(str(file), written, now, self.base.schema, self.reading)
                )
                self.outcomes.labels("read").inc()
            except InputError as error:
                self.outcomes.labels("refused").inc()
                self.faults += 1
                log.warning("passed over until it changes: %s", error)
            (self.inbox / name).forget()
            files[name] = written
        self.events, self.files = (
            events.merged([self.events, *parts]) if parts else self.events,
            files,
        )

    def _encode(self, now: float) -> Patch:
        rows = events.current_rows(self.events, self.base, now)
        if column := self.updater.contents.config["embed"]["vector_column"]:
            rows = rows.filter(~pl.col("item_id").is_in(without_vector(rows, column).implode()))
        alive = self.events["item_id"].n_unique() - len(events.ended(self.events, now))
        change = Change.between(self.updater.catalogue, rows, whole=False)
        try:
            patch, moved = self.updater.patch_for(change, move=True)
        except InputError as error:  # which must not hold up evictions
            self.failures.inc()
            self.faults += 1
            log.warning("%d items were not encoded: %s", len(change.fresh), error)
            return Patch()
        if changed := change.counts["changed"]:
            self.drift.set(moved / changed)
            log.info(
                "SID drift: %d of %d changed items moved (%.1f%%)",
                moved,
                changed,
                100 * moved / changed,
            )
        if alive > len(rows):
            log.info("%d new items wait for a title or a vector", alive - len(rows))
        self._count({"added": change.counts["added"], "changed": changed, "moved": moved})
        return patch

    def _count(self, counts: dict[str, int]) -> None:
        for name, count in counts.items():
            self.changes.labels(name).inc(count)
        if any(counts.values()):
            log.info("%s", ", ".join(f"{count} {name}" for name, count in counts.items()))

    def _save_state(self, folder: Path) -> None:
        self.events.write_parquet(folder / "events.parquet")
        write_json(folder / "files.json", self.files)


def _load_state(folder: Path) -> tuple[pl.DataFrame, dict[str, float]]:
    return pl.read_parquet(folder / "events.parquet", glob=False), read_json(folder / "files.json")
