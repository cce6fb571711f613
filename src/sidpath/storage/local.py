"""A location on local disk."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from sidpath.errors import ConflictError
from sidpath.files import files_under, replacing


@dataclass(frozen=True)
class LocalPath:
    path: Path

    def __str__(self) -> str:
        return str(self.path.absolute())

    def __truediv__(self, name: str) -> "LocalPath":
        return LocalPath(self.path / name)

    def fetch(self) -> Path:
        return self.path

    def writing(self) -> AbstractContextManager[Path]:
        return replacing(self.path)

    def read(self) -> tuple[bytes | None, object]:
        try:
            data = self.path.read_bytes()
        except FileNotFoundError:
            data = None
        return data, data

    def swap(self, data: bytes, version: object) -> None:
        with FileLock(self.path.with_name(f".{self.path.name}.lock")):
            if self.read()[1] != version:
                raise ConflictError(f"{self} was changed by another writer.")
            with self.writing() as draft:
                draft.write_bytes(data)

    def children(self) -> Iterator[tuple[str, float]]:
        return ((child.name, child.stat().st_mtime) for child in self.path.glob("*"))

    def files(self) -> dict[str, float]:
        found = {}
        for file in files_under(self.path):
            with suppress(FileNotFoundError):  # renamed meanwhile
                found[file.relative_to(self.path).as_posix()] = file.stat().st_mtime
        return found

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def forget(self) -> None:
        pass
