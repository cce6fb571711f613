"""A release's contents, brought up to a newer catalogue with no training."""

from dataclasses import replace
from pathlib import Path

from sidpath import artifacts
from sidpath.index.patch import Patch
from sidpath.refreshing.change import Change
from sidpath.refreshing.updater import Updater
from sidpath.release.contents import Contents


def refreshed(updater: Updater, change: Change, time: float, scratch: Path) -> Contents:
    """`time` is when the new catalogue was read. The new part is written under `scratch`."""
    contents = replace(updater.contents, config={**updater.contents.config, "catalogue_time": time})
    if not (patch := updater.patch_for(change)[0]):
        return contents
    (folder := scratch / "changes").mkdir()
    Patch.merged([contents.changes(), patch]).save(folder)
    artifacts.seal(folder, "changes", {}, {"model": artifacts.hash_of(contents.parts["model"])})
    return replace(contents, parts={**contents.parts, "changes": folder})
