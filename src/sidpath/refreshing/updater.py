"""Encoding changes with a release's model. `refresh` and the live writer both do it this way."""

from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Protocol

import polars as pl

from sidpath.embedding.encoder import Encoder
from sidpath.embedding.options import EmbedOptions
from sidpath.index.patch import Patch
from sidpath.refreshing.change import Change
from sidpath.release.contents import Contents

if TYPE_CHECKING:
    from sidpath.retrieval.retriever import Retriever

PLACERS = {
    "recommend": "sidpath.refreshing.recommend:TreePlacer",
    "search": "sidpath.refreshing.search:TowerPlacer",
}


class Placer(Protocol):
    retriever: "Retriever"

    def encode(self, items: pl.DataFrame, move: bool) -> Patch:
        """Its `encoded` and `words`. With `move`, a known item's SID may follow its contents."""

    def apply(self, patch: Patch) -> None: ...


class Updater:
    """The model, and torch with it, is loaded only once an item needs encoding."""

    def __init__(self, contents: Contents) -> None:
        self.contents, self.catalogue = contents, contents.catalogue()
        self.waiting = [contents.changes()]  # patches that the placer has not seen

    def apply(self, patch: Patch) -> None:
        self.catalogue = patch.over(self.catalogue)
        self.waiting.append(patch)

    def patch_for(self, change: Change, move: bool = False) -> tuple[Patch, int]:
        """The patch, which is not yet applied, and how many known items it gives another SID."""
        if change.fresh.is_empty():
            return Patch(listing=change.listing), 0
        placer, items = self._placer, change.fresh
        while self.waiting:
            placer.apply(self.waiting.pop(0))
        made, retriever = placer.encode(items, move), placer.retriever
        old = retriever.rows_of(items["item_id"])
        moved = (retriever.codes(old) != made.encoded["codes"].to_numpy()).any(1) & (old >= 0)
        encoded = items.select("item_id", "title").hstack(made.encoded)
        return Patch(items, encoded, change.listing, made.words), int(moved.sum())

    @cached_property
    def _placer(self) -> Placer:
        from sidpath.retrieval.tasks import open_retriever

        parts, config = self.contents.parts, self.contents.config
        retriever = open_retriever(parts["model"], parts["index"], parts["items"], "cpu")
        encoder = Encoder(EmbedOptions(**{**config["embed"], "device": "auto"}), None)
        return resolve_name(PLACERS[config["task"]])(parts, retriever, encoder)
