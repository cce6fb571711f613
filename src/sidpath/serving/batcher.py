"""Answering concurrent requests together.

A batch is decoded on the event loop itself. Requests that arrive meanwhile make the next one, so
none waits for company, no thread competes for the interpreter, and a batch sees one release.
"""

import asyncio
import json
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from fastapi import HTTPException

from sidpath.errors import InputError
from sidpath.retrieval.release import Release
from sidpath.serving.browsing import Browser
from sidpath.serving.follower import Follower
from sidpath.serving.metrics import Metrics
from sidpath.serving.options import ServeOptions
from sidpath.serving.schemas import Asked, SearchRequest

RETRY = {"Retry-After": "1"}
QUIET_TURNS = 4  # of the loop: from an answer being sent to its client's next request being read


@dataclass(frozen=True)
class Waiting:
    asked: Any
    since: float
    answer: asyncio.Future


class Batcher:
    def __init__(self, follower: Follower, options: ServeOptions, metrics: Metrics) -> None:
        self.follower, self.options, self.metrics = follower, options, metrics
        self.queue = deque[Waiting]()

    async def ask(self, asked: Asked) -> str:
        """The JSON of its `Results`."""
        if len(self.queue) >= self.options.max_queue:
            raise HTTPException(429, "Too many requests are waiting.", RETRY)
        loop = asyncio.get_running_loop()
        if not self.queue:
            loop.call_soon(self._gather, 0, 0)
        self.queue.append(waiting := Waiting(asked, time.monotonic(), loop.create_future()))
        return await waiting.answer

    def _gather(self, seen: int, quiet: int) -> None:
        """Let the loop turn while it still brings requests, which have arrived but are unread."""
        quiet = quiet + 1 if len(self.queue) == seen else 0
        if quiet < QUIET_TURNS and len(self.queue) < self.options.max_batch:
            asyncio.get_running_loop().call_soon(self._gather, len(self.queue), quiet)
        else:
            self._flush()

    def _flush(self) -> None:
        groups, size, now = defaultdict(list), 0, time.monotonic()
        while self.queue and size < self.options.max_batch:
            if (waiting := self.queue.popleft()).answer.done():  # cancelled
                continue
            if now - waiting.since > self.options.max_wait_seconds:
                waiting.answer.set_exception(HTTPException(503, "The server is overloaded.", RETRY))
                continue
            asked, size = waiting.asked, size + 1
            groups[
                asked.k, asked.category, asked.exclude, getattr(asked, "include_seen", None)
            ].append(waiting)
        if self.queue:
            asyncio.get_running_loop().call_soon(self._gather, 0, 0)
        for group in groups.values():
            self._answer(group)

    def _answer(self, group: list[Waiting]) -> None:
        release = self.follower.served.release
        try:
            answers = _results(release, [waiting.asked for waiting in group])
        except Exception as error:  # one request's fault must not fail the others
            for waiting in group:
                if len(group) > 1:
                    self._answer([waiting])
                else:
                    theirs = isinstance(error, InputError)
                    waiting.answer.set_exception(
                        HTTPException(400, str(error)) if theirs else error
                    )
            return
        self.metrics.batch.observe(len(group))
        head = f'{{"release":{json.dumps(release.id)},"items":['
        for waiting, items in zip(group, answers, strict=True):
            waiting.answer.set_result(head + ",".join(items) + "]}")


def _results(release: Release, batch: list[Any]) -> list[list[str]]:
    """The JSON of each result of each request."""
    table, browser = _decode(release, batch), Browser(release)
    lines = table.drop("request", "rank").write_ndjson().split("\n")
    edges = table["request"].to_numpy().searchsorted(np.arange(len(batch) + 1)).tolist()

    def explained(line: str) -> str:
        item = json.loads(line)
        return json.dumps(item | {"path": browser.path(item["sid"])[:-1]})

    return [
        list(map(explained, lines[start:end])) if asked.explain else lines[start:end]
        for asked, (start, end) in zip(batch, pairwise(edges), strict=True)
    ]


def _decode(release: Release, batch: list[Any]) -> pl.DataFrame:
    def each(name: str) -> list[Any] | None:
        values = [getattr(asked, name) for asked in batch]
        return values if any(values) else None

    first, histories = batch[0], [asked.history for asked in batch]
    shared = {
        "category": first.category,
        "exclude": first.exclude,
        "exclude_items": each("exclude_items"),
    }
    if isinstance(first, SearchRequest):
        queries = [asked.query for asked in batch]
        return release.search_many(
            queries, first.k, histories=histories, features=each("features"), **shared
        )
    numbers: dict[str, Any] = {name: each(name) for name in ("timestamps", "weights")}
    return release.recommend_many(histories, first.k, first.include_seen, **shared, **numbers)
