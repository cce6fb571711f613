"""Following the store. Loading happens in a thread; what is served changes only between batches."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from sidpath.errors import SidpathError
from sidpath.index.patch import Patch
from sidpath.release.live import Head, LiveLog
from sidpath.release.store import Store
from sidpath.retrieval.release import Release
from sidpath.serving.metrics import Metrics
from sidpath.serving.options import ServeOptions

log = logging.getLogger(__name__)
T = TypeVar("T")
RETRY_POLLS = 15  # before a release that would not load is tried again


@dataclass
class Served:
    release: Release
    patches: list[str]  # those applied, in order
    published: float
    fresh_at: float


class Follower:
    def __init__(self, store: Store, options: ServeOptions, metrics: Metrics) -> None:
        self.store, self.live, self.options, self.metrics = store, LiveLog(store), options, metrics
        self.thread = ThreadPoolExecutor(1)
        self.candidate: tuple[str, float] = ("", 0)  # a newer release, and when it was first seen
        self.refused: dict[str, float] = {}  # when to try each again
        self.served = self.thread.submit(self._first).result()
        metrics.release_age.set_function(lambda: time.time() - self.served.published)
        metrics.index_age.set_function(lambda: time.time() - self.served.fresh_at)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(self.options.poll_seconds)
            try:
                await self.poll()
            except Exception as error:  # whatever the store holds, the old release goes on serving
                self._failed(error)

    async def poll(self) -> None:
        # The head is read first: the writer follows the pointer, so the pointer is no older.
        head = await self._aside(self.live.head)
        current = (await self._aside(self.store.require_current)).id
        if current != self.served.release.id and self._may_swap(current, head):
            await self._swap(current, head)
        ours, applied = self.served.release.id, self.served.patches
        names = head.names(ours)
        if head.release == ours and names[: len(applied)] != applied:
            await self._swap(ours, head)  # the writer has started afresh
        served = self.served
        for name in [name for name in names if name not in served.patches]:
            patch = await self._aside(self.live.load, name, Patch.load)
            served.patches.append("")  # if applying fails halfway, the next poll loads afresh
            served.release.retriever.apply(patch)
            served.patches[-1] = name
        if head.release == ours:
            served.fresh_at = max(served.fresh_at, head.updated)
        self.metrics.behind.set(current in self.refused)

    def _may_swap(self, release: str, head: Head) -> bool:
        """Not before the writer has put the live items in it, unless the writer is too slow."""
        now = time.monotonic()
        if self.candidate[0] != release:
            self.candidate = release, now
        ready = head.release == release or not head.patches
        waited = now - self.candidate[1] >= self.options.takeover_seconds
        return (ready or waited) and now >= self.refused.get(release, 0)

    async def _swap(self, release: str, head: Head) -> None:
        old = self.served.release.id
        self.refused = {release: time.monotonic() + RETRY_POLLS * self.options.poll_seconds}
        self.served = await self._aside(self._load, release, head)
        self.refused, self.candidate = {}, ("", 0)
        self.metrics.swaps.inc()
        log.info("serving release %s", release)
        if old != release:
            await self._aside(self.store.forget, old)

    def _first(self) -> Served:
        """The current release or, if that is damaged, the nearest before it that is not."""
        self.store.require_current()
        head, errors = self.live.head(), []
        for entry in self.store.pointer().ancestry():
            try:
                return self._load(entry.id, head)
            except SidpathError as error:
                errors.append(error)
                self._failed(error)
        raise errors[0]

    def _load(self, release: str, head: Head) -> Served:
        gc.collect()  # a model refers to itself, so the last one swapped out may still be here
        stored = self.store.open(release)
        loaded = Release(stored, self.options.device, self.options.runtime)
        for patch in self.live.patches(head, release):
            loaded.retriever.apply(patch)
        some = loaded.retriever.ids[:3].to_list()
        for count in (1, 8):
            if loaded.task == "search":
                loaded.search_many(["warming upp"] * count, histories=[some] * count)
            else:
                loaded.recommend_many([some] * count)
        published = datetime.fromisoformat(stored.entry.published).timestamp()
        return Served(loaded, list(head.names(release)), published, stored.config["catalogue_time"])

    def _failed(self, error: Exception) -> None:
        self.metrics.failures.inc()
        self.metrics.behind.set(1)
        log.warning("cannot follow the store: %s", error)

    async def _aside(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, work, *arguments)
