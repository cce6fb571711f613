"""The current-tree stage."""

import logging
import shutil
from pathlib import Path

from sidpath import artifacts
from sidpath.errors import InputError
from sidpath.files import write_json
from sidpath.options import Options, unknown
from sidpath.release.store import Store

log = logging.getLogger(__name__)
TREES = ("fresh", "stable", "keep")
SPACE = ("model", "revision", "item_prefix", "vector_column")  # what makes vectors comparable


def check_tree(tree: str) -> str:
    if tree not in TREES:
        raise unknown("tree", tree, TREES)
    return tree


def current_tree(
    store: str, tree: str, embeddings: Path, previous: Path, start: Path, options: Options
) -> None:
    if check_tree(tree) == "fresh":
        return
    if Store(store).current() is None:
        log.info("the store has no tree yet, so one will be built")
        return
    Store(store).check("recommend")
    stored, ours = Store(store).open(), artifacts.read_manifest(embeddings).config
    if changed := [name for name in SPACE if stored.config["embed"][name] != ours[name]]:
        if tree == "keep":
            raise InputError(
                f"embed.{changed[0]} has changed, so the tree cannot be kept. Rebuild it."
            )
        log.info("embed.%s has changed, so a fresh tree will be built", changed[0])
        return
    shutil.copytree(stored.folder / "tokenizer", previous, dirs_exist_ok=True)
    if len((changes := stored.contents.changes()).encoded):
        from sidpath.tokenizers.tokenizer import Tokenizer

        Tokenizer.load(previous).patched(changes).save(previous)
    for name in ("model", "index"):
        shutil.copytree(stored.folder / name, start / name, ignore=shutil.ignore_patterns("onnx"))
    write_json(
        start / "release.json", {name: stored.config[name] for name in ("training", "newest")}
    )
