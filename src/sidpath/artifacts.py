"""Artifacts: folders that describe themselves in a manifest."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sidpath.errors import InputError
from sidpath.files import digest, file_digest, files_under, read_json, write_json

MANIFEST = "manifest.json"
FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    kind: str
    format: int
    hash: str  # of `files`
    files: dict[str, str]  # the SHA-256 of each
    config: dict[str, Any]
    inputs: dict[str, str]  # the hash of each artifact that this one was made from
    created: float  # when the work began, in seconds since 1970
    seconds: float  # how long it took


def seal(
    folder: Path,
    kind: str,
    config: Mapping[str, Any],
    inputs: Mapping[str, str],
    created: float | None = None,
) -> Manifest:
    """Write the manifest of a finished artifact."""
    folder.mkdir(parents=True, exist_ok=True)
    files = _digests(folder)
    now = time.time()
    began = created or now
    manifest = Manifest(
        kind, FORMAT, digest(files), files, dict(config), dict(inputs), began, now - began
    )
    write_json(folder / MANIFEST, asdict(manifest))
    return manifest


@contextmanager
def writing(folder: Path, kind: str, config: Mapping[str, Any]) -> Iterator[Path]:
    """A draft folder whose files move into `folder` once they are all written."""
    if folder.is_file() or (is_artifact(folder) and read_manifest(folder).kind != kind):
        raise InputError(f"{folder} already holds something else. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as draft:
        yield Path(draft)
        stale = read_manifest(folder).files.keys() if is_artifact(folder) else set()
        for name in stale - seal(Path(draft), kind, config, {}).files.keys():
            (folder / Path(name).name).unlink(missing_ok=True)
        for file in files_under(Path(draft)):
            file.replace(folder / file.name)


def is_artifact(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def read_manifest(folder: Path, kind: str | None = None) -> Manifest:
    if not is_artifact(folder):
        raise InputError(f"{folder}: not a sidpath {kind or 'artifact'}; it has no {MANIFEST}.")
    try:
        fields = read_json(folder / MANIFEST)
        manifest = Manifest(**fields) if fields["format"] <= FORMAT else None
    except (ValueError, TypeError, KeyError):
        raise InputError(f"{folder / MANIFEST} is damaged.") from None
    if manifest is None:
        raise InputError(f"{folder}: written by a newer sidpath (format {fields['format']}).")
    if kind and manifest.kind != kind:
        raise InputError(f"{folder}: expected an artifact of kind {kind}, not {manifest.kind}.")
    return manifest


def verify(folder: Path, kind: str | None = None) -> Manifest:
    """The manifest, once the files are known to be those it describes."""
    manifest = read_manifest(folder, kind)
    for name, expected in manifest.files.items():
        if not (folder / name).is_file() or file_digest(folder / name) != expected:
            raise InputError(f"{folder / name} is missing or damaged: it does not match its hash.")
    return manifest


def require_built_from(folder: Path, source: Path) -> None:
    """Refuse two artifacts of different builds, such as a model and another model's index."""
    made, used = read_manifest(folder), read_manifest(source)
    if (wanted := made.inputs.get(used.kind, "none")) != used.hash:
        raise InputError(
            f"The {made.kind} in {folder} was built with {used.kind} {wanted[:12]}, "
            f"but the {used.kind} in {source} is {used.hash[:12]}."
        )


def hash_of(path: Path) -> str:
    """The hash of an artifact, or of any other file or folder."""
    return read_manifest(path).hash if is_artifact(path) else digest(_digests(path))


def _digests(path: Path) -> dict[str, str]:
    files = [file for file in files_under(path) if file != path / MANIFEST]
    return {file.relative_to(path).as_posix(): file_digest(file) for file in files}
