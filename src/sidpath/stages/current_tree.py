"""The current-tree stage."""

import logging
import shutil
from pathlib import Path

from sidpath import artifacts
from sidpath.errors import InputError
from sidpath.release.store import Store
from sidpath.tokenizers.options import CurrentTreeOptions

log = logging.getLogger(__name__)
SPACE = ("model", "revision", "item_prefix", "vector_column")  # what makes vectors comparable


def current_tree(store: str, embeddings: Path, previous: Path, options: CurrentTreeOptions) -> None:
    if not options.keep:
        return
    if Store(store).current() is None:
        log.info("the store has no tree yet, so one will be built")
        return
    Store(store).check("recommend")
    stored, ours = Store(store).open(), artifacts.read_manifest(embeddings).config
    if changed := [name for name in SPACE if stored.config["embed"][name] != ours[name]]:
        raise InputError(f"embed.{changed[0]} has changed, so the tree cannot be kept. Rebuild it.")
    shutil.copytree(stored.folder / "tokenizer", previous, dirs_exist_ok=True)
