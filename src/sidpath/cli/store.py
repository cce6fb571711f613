"""`sidpath ids`, `releases` and `rollback`."""

from argparse import Namespace
from pathlib import Path

import polars as pl

from sidpath.cli.output import emit
from sidpath.data.letter import write_index
from sidpath.release.live import LiveLog
from sidpath.release.options import PublishOptions
from sidpath.release.store import Store


def ids(arguments: Namespace) -> None:
    store = Store(arguments.store)
    stored, live = store.open(arguments.release), LiveLog(store)
    sids = stored.contents.sids(live.patches(live.head(), stored.entry.id))
    if (arguments.out or "").lower().endswith("index.json"):
        write_index(sids, Path(arguments.out).expanduser())
    else:
        emit(sids, arguments.out)


def releases(arguments: Namespace) -> None:
    store = Store(arguments.store)
    current = store.require_current().id
    rows = [
        {
            "release": entry.id,
            "status": "current" if entry.id == current else "",
            "published": entry.published,
            "task": entry.summary["task"],
            "model": entry.summary["training"],
            "items": entry.summary["items"],
            **{
                name: f"{value:.2%}"
                for name, value in entry.summary["metrics"].items()
                if name.endswith("@10")
            },
        }
        for entry in reversed(store.pointer().releases)
    ]
    emit(pl.DataFrame(rows, infer_schema_length=None), None)


def rollback(arguments: Namespace) -> None:
    print(f"Current release: {Store(arguments.store).rollback(arguments.to, arguments.model).id}")


def prune(arguments: Namespace) -> None:
    keep = PublishOptions.parse({"keep": arguments.keep}, "prune").keep or 1
    print(f"Deleted {len(Store(arguments.store).prune(keep))} releases.")
