"""A store's live part: patches to one release, behind a head that moves by compare-and-swap."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TypeVar

from sidpath import artifacts
from sidpath.errors import ConflictError, InputError
from sidpath.index.patch import Patch
from sidpath.release.store import OURS, Store, new_name

T = TypeVar("T")
GRACE_SECONDS = 600  # for readers of a head that has just been replaced


@dataclass(frozen=True)
class Head:
    """Its names are those of artifacts beside it, which never change."""

    release: str | None = None
    patches: list[str] = field(default_factory=list)  # in order; a new first one starts afresh
    ended: str | None = None  # a patch that evicts every ended item, and fits any release
    events: str | None = None  # the writer's own state
    updated: float = 0.0
    format: int = artifacts.FORMAT

    def names(self, release: str) -> list[str]:
        """The patches that a release takes."""
        return self.patches if release == self.release else [self.ended] if self.ended else []


class LiveLog:
    def __init__(self, store: Store) -> None:
        self.root = store.root / "live"

    def head(self) -> Head:
        return self.read()[0]

    def read(self) -> tuple[Head, object]:
        data, version = (self.root / "head.json").read()
        try:
            fields = {} if data is None else json.loads(data)
            if fields.get("format", 0) <= artifacts.FORMAT:
                return Head(**fields), version
        except (ValueError, TypeError, AttributeError):
            raise InputError(f"{self.root / 'head.json'} is damaged.") from None
        raise InputError(f"{self.root} was written by a newer sidpath.")

    def patches(self, head: Head, release: str) -> Iterator[Patch]:
        return (self.load(name, Patch.load) for name in head.names(release))

    def load(self, name: str, read: Callable[[Path], T]) -> T:
        artifacts.verify(folder := (self.root / name).fetch())
        value = read(folder)
        (self.root / name).forget()
        return value

    def add(self, kind: str, write: Callable[[Path], None]) -> str:
        with (self.root / (name := new_name())).writing() as draft:
            draft.mkdir()
            write(draft)
            artifacts.seal(draft, kind, {}, {})
        return name

    def move(self, head: Head, version: object) -> object:
        """Make `head` current, if `version` still is, and return its own version."""
        (self.root / "head.json").swap(json.dumps(asdict(head), indent=1).encode(), version)
        found, version = self.read()
        if found != head:
            raise ConflictError(f"{self.root} was changed by another writer.")
        return version

    def tidy(self, head: Head, unused: dict[str, float]) -> None:
        """Delete what no head has named for a while. `unused` remembers since when."""
        kept = {*head.patches, head.ended, head.events}
        for name, _ in self.root.children():
            spare = OURS.fullmatch(name) and name not in kept
            if spare and time.time() - unused.setdefault(name, time.time()) > GRACE_SECONDS:
                (self.root / name).delete()
                del unused[name]
