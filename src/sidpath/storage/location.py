"""The name of a file or folder, wherever it is kept."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol, Self

from sidpath.errors import InputError
from sidpath.files import cache_folder, files_under
from sidpath.storage.local import LocalPath


class Location(Protocol):
    def __truediv__(self, name: str) -> Self: ...

    def fetch(self) -> Path:
        """A local path with the same contents. If nothing is here, nothing is there either."""

    def writing(self) -> AbstractContextManager[Path]:
        """A local draft, file or folder, that is put here if the block finishes."""

    def read(self) -> tuple[bytes | None, object]:
        """A small file's contents, if it exists, and the version to pass to `swap`."""

    def swap(self, data: bytes, version: object) -> None:
        """Replace a small file if it is still at `version`, or raise ConflictError."""

    def children(self) -> Iterator[tuple[str, float]]:
        """The name of each entry of a folder, and when it was written."""

    def files(self) -> dict[str, float]:
        """The same for each file at any depth."""

    def delete(self) -> None: ...

    def forget(self) -> None:
        """Remove any copy that `fetch` made."""


def locate(name: str) -> Location:
    if name.startswith("gs://"):
        from sidpath.storage.gcs import GcsPath

        return GcsPath.parse(name)
    if not name or "://" in name:
        raise InputError(f"'{name}' is neither a local path nor a gs:// one.")
    return LocalPath(Path(name).expanduser())


def locate_cache(name: str) -> Location:
    return locate(name) if "://" in name else LocalPath(cache_folder(name))


def stamp(path: str) -> list[tuple[str, int, int]]:
    """Changes when a file or folder does. Empty for any other name."""
    local = locate(path).fetch() if path.startswith("gs://") else Path(path).expanduser()
    files = files_under(local) if path and local.exists() else []
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
