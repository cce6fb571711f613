"""Immutable releases behind one small pointer, which moves by compare-and-swap."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sidpath import artifacts
from sidpath.errors import ConflictError, InputError
from sidpath.options import unknown
from sidpath.storage import LocalFolder

POINTER = "current.json"


@dataclass(frozen=True)
class Entry:
    """A published release."""

    id: str
    hash: str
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


@dataclass(frozen=True)
class Stored:
    """A release on local disk, with its files checked."""

    entry: Entry
    folder: Path
    config: dict[str, Any]


class Store:
    def __init__(self, location: str) -> None:
        self.location = location
        self.folder = LocalFolder(location)

    def pointer(self) -> Pointer:
        return self._read()[0]

    def current(self) -> str:
        if (release := self.pointer().current) is None:
            raise InputError(f"{self.location} holds no release. Publish one with `sidpath run`.")
        return release

    def check(self, task: str) -> None:
        """Refuse a store that holds another task's releases."""
        pointer = self.pointer()
        if pointer.current and (theirs := pointer.entry(pointer.current).summary["task"]) != task:
            raise InputError(f"{self.location} holds {theirs} releases. Use a store for each task.")

    def open(self, release: str | None = None) -> Stored:
        release = release or self.current()
        entry = self.pointer().entry(release)
        folder = self.folder.fetch(f"releases/{entry.id}")
        return Stored(entry, folder, artifacts.verify(folder, "release").config)

    def publish(self, folder: Path, summary: dict[str, Any], replaces: str | None) -> Entry:
        """Make a sealed folder the current release, if `replaces` still is."""
        pointer, version = self._read()
        if pointer.current != replaces:
            raise ConflictError(
                f"Nothing was published: the current release changed from {replaces or 'none'} "
                f"to {pointer.current} during this run. Run again."
            )
        content = artifacts.read_manifest(folder, "release").hash
        now = datetime.now(UTC)
        name = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        entry = Entry(name, content, now.isoformat(timespec="seconds"), replaces, summary)
        self.folder.put(folder, f"releases/{name}")
        try:
            self._move(replace(pointer, current=name, releases=[*pointer.releases, entry]), version)
        except ConflictError:
            self.folder.delete(f"releases/{name}")
            raise
        return entry

    def rollback(self, release: str | None = None) -> Entry:
        """Make current the release named, or else the one that the current release replaced."""
        pointer, version = self._read()
        release = release or pointer.entry(pointer.current or self.current()).parent
        if release is None:
            raise InputError(
                f"{pointer.current} is the first release: there is none to go back to."
            )
        entry = self.open(release).entry
        self._move(replace(pointer, current=release), version)
        return entry

    def _read(self) -> tuple[Pointer, object]:
        data, version = self.folder.read(POINTER)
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
        self.folder.swap(POINTER, json.dumps(fields, indent=1).encode(), version)
