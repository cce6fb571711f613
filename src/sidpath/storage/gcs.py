"""A location in Google Cloud Storage. Transfers are checked by CRC32C, and retried."""

import base64
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import google_crc32c
from google.api_core.exceptions import GoogleAPIError, NotFound, PreconditionFailed
from google.auth.exceptions import GoogleAuthError
from google.cloud.storage import Client
from google.cloud.storage.exceptions import DataCorruption
from google.cloud.storage.retry import DEFAULT_RETRY

from sidpath.errors import ConflictError, InputError, SidpathError
from sidpath.files import cache_folder, files_under, replacing

TRANSFER = {"checksum": "crc32c", "retry": DEFAULT_RETRY}


@cache
def _client(emulator: str | None) -> Client:
    return Client.create_anonymous_client() if emulator else Client(project=None)


@dataclass(frozen=True)
class GcsPath:
    bucket: str
    name: str

    @classmethod
    def parse(cls, url: str) -> "GcsPath":
        bucket, _, name = url.removeprefix("gs://").partition("/")
        if not bucket or ".." in [bucket, *name.split("/")]:
            raise InputError(f"'{url}' is not of the form gs://bucket/path.")
        return cls(bucket, name.strip("/"))

    def __str__(self) -> str:
        return f"gs://{self.bucket}/{self.name}"

    def __truediv__(self, name: str) -> "GcsPath":
        return GcsPath(self.bucket, f"{self.name}/{name}".strip("/"))

    @property
    def mirror(self) -> Path:
        """Where this machine keeps its copy."""
        return cache_folder() / "gcs" / self.bucket / self.name

    def fetch(self, wanted: Callable[[str], bool] = bool) -> Path:
        """Copies only what changed, among the objects whose whole names are `wanted`."""
        with self._talking():
            blobs = [blob for blob in self._blobs() if wanted(blob.name)]
            copies = {GcsPath.parse(f"{self.bucket}/{blob.name}").mirror: blob for blob in blobs}
            for file in set(files_under(self.mirror)) - copies.keys():
                if not file.name.startswith(".draft-") and wanted(self._name_of(file)):
                    file.unlink(missing_ok=True)
            _each(lambda file: _download(copies[file], file), copies)
        return self.mirror

    @contextmanager
    def writing(self) -> Iterator[Path]:
        with TemporaryDirectory() as scratch:
            yield (draft := Path(scratch) / "draft")

            def upload(file: Path) -> None:
                target = self if file == draft else self / file.relative_to(draft).as_posix()
                target._blob().upload_from_filename(file, **TRANSFER)

            with self._talking():
                # The top files go last, so that a manifest among them vouches for the rest.
                files = files_under(draft)
                _each(upload, [file for file in files if file.parent != draft])
                _each(upload, [file for file in files if file.parent == draft])

    def read(self) -> tuple[bytes | None, object]:
        with self._talking():
            blob = self._blob()
            try:
                return blob.download_as_bytes(**TRANSFER), blob.generation
            except NotFound:
                next(self._blobs(), None)  # raises if it is the bucket that is missing
                return None, 0

    def swap(self, data: bytes, version: object) -> None:
        with self._talking():
            blob = self._blob()
            blob.cache_control = "no-store"
            try:
                blob.upload_from_string(data, if_generation_match=version, **TRANSFER)
            except PreconditionFailed:
                # A retry meets its own write if the first try arrived and its answer was lost.
                if self.read()[0] != data:
                    raise ConflictError(f"{self} was changed by another writer.") from None

    def children(self) -> Iterator[tuple[str, float]]:
        by_age = sorted(self.files().items(), key=lambda pair: pair[1])
        return iter({name.split("/")[0]: time for name, time in by_age}.items())

    def files(self) -> dict[str, float]:
        with self._talking():
            return {
                b.name[len(self.name) :].strip("/"): b.updated.timestamp() for b in self._blobs()
            }

    def delete(self) -> None:
        def remove(blob: Any) -> None:
            with suppress(NotFound):
                blob.delete(retry=DEFAULT_RETRY)

        with self._talking():
            _each(remove, self._blobs())
        self.forget()

    def forget(self) -> None:
        shutil.rmtree(self.mirror, ignore_errors=True)
        self.mirror.unlink(missing_ok=True)

    def _blob(self) -> Any:
        return self._bucket().blob(self.name)

    def _bucket(self) -> Any:
        return _client(os.environ.get("STORAGE_EMULATOR_HOST")).bucket(self.bucket)

    def _blobs(self) -> Iterator[Any]:
        """This object, or those beneath it. One whose name ends in a slash only marks a folder."""
        beneath = f"{self.name}/".lstrip("/")
        for blob in self._bucket().list_blobs(prefix=self.name):
            if f"{blob.name}/".startswith(beneath) and not blob.name.endswith("/"):
                yield blob

    def _name_of(self, file: Path) -> str:
        return file.relative_to(GcsPath(self.bucket, "").mirror).as_posix()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (GoogleAPIError, GoogleAuthError, DataCorruption) as error:
            raise SidpathError(f"{self}: {' '.join(str(error).split())}") from None


def _each(action: Callable[[Any], None], things: Iterable[Any]) -> None:
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(action, things))


def _download(blob: Any, file: Path) -> None:
    if file.is_file():
        checksum = google_crc32c.Checksum()
        with file.open("rb") as handle:
            while chunk := handle.read(2**22):
                checksum.update(chunk)
        if base64.b64encode(checksum.digest()).decode() == blob.crc32c:
            return
    with replacing(file) as draft:
        blob.download_to_filename(draft, **TRANSFER)
