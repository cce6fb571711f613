"""Immutable releases behind one small pointer, which moves by compare-and-swap."""

import json
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sidpath import artifacts
from sidpath.errors import ConflictError, InputError
from sidpath.options import unknown
from sidpath.release.contents import Contents
from sidpath.storage.location import locate

POINTER = "current.json"
OURS = re.compile(r"\d{8}-\d{6}-[0-9a-f]{6}|\.draft-\w+")  # nothing else is ever deleted
KEPT_TRAININGS = 3  # pruning keeps the last release of this many, to roll back to
ABANDONED_SECONDS = 24 * 3600  # a younger folder that no pointer names may still be on its way


def new_name() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


@dataclass(frozen=True)
class Entry:
    """A published release."""

    id: str
    published: str
    parent: str | None  # the release that it replaced
    summary: dict[str, Any]


@dataclass(frozen=True)
class Pointer:
    current: str | None = None
    releases: list[Entry] = field(default_factory=list)  # oldest first
    moves: int = 0  # so that a pointer moved away and back is not mistaken for an unchanged one
    format: int = artifacts.FORMAT

    def entry(self, release: str) -> Entry:
        entries = {entry.id: entry for entry in self.releases}
        if release not in entries:
            raise unknown("release", release, entries)
        return entries[release]

    def ancestry(self) -> list[Entry]:
        """The current release, the one that it replaced, and so on."""
        line, release = [], self.current
        while release:
            line.append(self.entry(release))
            release = line[-1].parent
        return line


@dataclass(frozen=True)
class Stored:
    """A release on local disk, with its files checked."""

    entry: Entry
    folder: Path
    config: dict[str, Any]

    @property
    def contents(self) -> Contents:
        return Contents.of(self.folder, self.config)


class Store:
    def __init__(self, location: str) -> None:
        self.location, self.root = location, locate(location)

    def pointer(self) -> Pointer:
        return self._read()[0]

    def current(self) -> Entry | None:
        pointer = self.pointer()
        return pointer.entry(pointer.current) if pointer.current else None

    def require_current(self) -> Entry:
        if (entry := self.current()) is None:
            raise InputError(f"{self.location} holds no release. Publish one with `sidpath run`.")
        return entry

    def check(self, task: str) -> None:
        """Refuse a store that holds another task's releases."""
        if (entry := self.current()) and (theirs := entry.summary["task"]) != task:
            raise InputError(f"{self.location} holds {theirs} releases. Use a store for each task.")

    def open(self, release: str | None = None) -> Stored:
        entry = self.pointer().entry(release) if release else self.require_current()
        folder = (self.root / "releases" / entry.id).fetch()
        return Stored(entry, folder, artifacts.verify(folder, "release").config)

    def forget(self, release: str) -> None:
        """Drop this machine's copy of a remote release."""
        (self.root / "releases" / release).forget()

    def publish(
        self, write: Callable[[Path], None], summary: dict[str, Any], replaces: str | None
    ) -> Entry:
        """Make the folder that `write` seals the current release, if `replaces` still is."""
        pointer, version = self._read()
        if pointer.current != replaces:
            raise ConflictError(
                f"The current release changed from {replaces} to {pointer.current}."
            )
        name = new_name()
        entry = Entry(name, datetime.now(UTC).isoformat(timespec="seconds"), replaces, summary)
        with (self.root / "releases" / name).writing() as draft:
            write(draft)
        try:
            self._move(replace(pointer, current=name, releases=[*pointer.releases, entry]), version)
        except ConflictError:
            # Our write may have arrived unacknowledged, and another writer built on it.
            if entry not in self.pointer().releases:
                (self.root / "releases" / name).delete()
                raise
        return entry

    def rollback(self, release: str | None = None, model: bool = False) -> Entry:
        """Go to the release named, or else back one. With `model`, back past any refreshes."""
        pointer, version = self._read()
        if release is None:
            now, *earlier = pointer.ancestry() or [self.require_current()]
            earlier = [
                e for e in earlier if not model or e.summary["training"] != now.summary["training"]
            ]
            if not earlier:
                raise InputError(f"Before {now.id} there is none to go back to.")
            release = earlier[0].id
        entry = self.open(release).entry
        self._move(replace(pointer, current=release), version)
        return entry

    def prune(self, keep: int) -> list[str]:
        """Delete all but the newest releases and those that a rollback would go to."""
        pointer, version = self._read()
        line = pointer.ancestry()
        latest = {entry.summary["training"]: entry for entry in reversed(line)}
        trainings = sorted(latest.values(), key=line.index)[:KEPT_TRAININGS]
        kept = {entry.id for entry in [*pointer.releases[-keep:], *line[:2], *trainings]}
        gone = {entry.id: entry.parent for entry in pointer.releases if entry.id not in kept}

        def survivor(release: str | None) -> str | None:
            while release in gone:
                release = gone[release]
            return release

        if gone:  # first out of the pointer, so that nothing can roll back to what is being deleted
            rest = [replace(e, parent=survivor(e.parent)) for e in pointer.releases if e.id in kept]
            self._move(replace(pointer, releases=rest), version)
        folders = dict((self.root / "releases").children()) if kept else {}
        old = {
            name
            for name, written in folders.items()
            if OURS.fullmatch(name) and time.time() - written > ABANDONED_SECONDS
        }
        doomed = sorted((old | gone.keys()) - {entry.id for entry in self.pointer().releases})
        for name in doomed:
            (self.root / "releases" / name).delete()
        return doomed

    def _read(self) -> tuple[Pointer, object]:
        data, version = (self.root / POINTER).read()
        if data is None:
            return Pointer(), version
        try:
            fields = json.loads(data)
            if fields["format"] <= artifacts.FORMAT:
                entries = [Entry(**entry) for entry in fields["releases"]]
                return Pointer(**{**fields, "releases": entries}), version
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{POINTER} in {self.location} is damaged.") from None
        raise InputError(f"{self.location} was written by a newer sidpath.")

    def _move(self, pointer: Pointer, version: object) -> None:
        fields = asdict(replace(pointer, moves=pointer.moves + 1))
        (self.root / POINTER).swap(json.dumps(fields, indent=1).encode(), version)
