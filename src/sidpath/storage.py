"""A place where files are kept, with the few operations that a release store needs."""

import shutil
from pathlib import Path

from filelock import FileLock

from sidpath.errors import ConflictError, InputError
from sidpath.files import replacing


class LocalFolder:
    def __init__(self, location: str) -> None:
        self.path = Path(location).expanduser()
        if not location or "://" in location or self.path.is_file():
            raise InputError(f"'{location}' is not a folder.")

    def read(self, name: str) -> tuple[bytes | None, object]:
        """A small file's contents, if it exists, and the version to pass to `swap`."""
        try:
            data = (self.path / name).read_bytes()
        except FileNotFoundError:
            data = None
        return data, data

    def swap(self, name: str, data: bytes, version: object) -> None:
        """Replace a small file, provided that it is still at `version`."""
        with FileLock(self.path / f".{name}.lock"):
            if self.read(name)[1] != version:
                raise ConflictError(f"{self.path / name} was changed by another writer.")
            with replacing(self.path / name) as draft:
                draft.write_bytes(data)

    def put(self, folder: Path, name: str) -> None:
        with replacing(self.path / name) as draft:
            shutil.copytree(folder, draft)

    def fetch(self, name: str) -> Path:
        """A folder, as a local path."""
        return self.path / name

    def delete(self, name: str) -> None:
        shutil.rmtree(self.path / name, ignore_errors=True)
