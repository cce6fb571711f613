"""Reading a user's file as text, and matching the names in it."""

import gzip
import re
import zlib
from pathlib import Path

import charset_normalizer

from sidpath.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]


def read_text(file: Path) -> str:
    data = file.read_bytes()
    try:
        data = gzip.decompress(data) if file.suffix.lower() == ".gz" else data
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{file}: cannot be read as gzip: {error}") from None
    # Bytes that are valid UTF-8 are UTF-8, however plausible they look in another encoding.
    matches = charset_normalizer.from_bytes(data, threshold=9, cp_isolation=ENCODINGS)
    match = min(matches, key=lambda it: "utf_8" not in it.could_be_from_charset, default=None)
    if match is None:
        raise InputError(f"{file}: this is not text in a known encoding. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def name_key(name: str) -> str:
    """`Item ID`, `itemId` and `item_id` name the same column."""
    return re.sub(r"[\W_]", "", name.casefold())
