"""Writing files whole or not at all, and hashing them."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft path that becomes `target`, a file or a new folder, if the block finishes."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        yield draft
        for file in files_under(draft):
            with file.open("rb+") as handle:
                os.fsync(handle.fileno())
        draft.replace(target)
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)


def files_under(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(file for file in path.rglob("*") if file.is_file())


def digest(value: Any) -> str:
    """The hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def file_digest(file: Path) -> str:
    with file.open("rb") as handle:
        return hashlib.file_digest(handle, "sha256").hexdigest()


def code_digest() -> str:
    """The hash of sidpath's own source, so that new code never reuses the old code's work."""
    package = Path(__file__).parent
    files = [file for file in files_under(package) if "__pycache__" not in file.parts]
    return digest([file_digest(file) for file in files])


def cache_folder(given: str = "") -> Path:
    """Private to the user, since it holds copies of their data."""
    folder = Path(given or os.environ.get("SIDPATH_CACHE") or user_cache_path("sidpath"))
    folder = folder.expanduser().absolute()
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def write_json(file: Path, value: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())
