"""The publish stage."""

import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sidpath import artifacts
from sidpath.errors import SidpathError
from sidpath.evaluation.result import headline
from sidpath.files import digest, read_json, write_json
from sidpath.options import Options
from sidpath.release.store import Store

log = logging.getLogger(__name__)


def publish(
    store: str,
    items: Path,
    events: Path,
    embeddings: Path,
    index: Path,
    model: Path,
    evaluation: Path,
    decision: Path,
    report: Path,
    release: Path,
    options: Options,
    **origins: Path,
) -> None:
    verdict = read_json(decision / "decision.json")
    if not verdict["publish"]:
        raise SidpathError(
            f"The gate refused this release. {' '.join(verdict['reasons'])} "
            "The store is unchanged. To publish it all the same, set gate.force=true."
        )
    artifacts.require_built_from(model, index)
    artifacts.require_built_from(model, items)
    parts = {"items": items, "index": index, "model": model, **origins}
    snapshot = read_json(events / "snapshot.json")
    config = {
        "task": read_json(model / "model.json")["task"],
        "newest": snapshot["newest"],
        "embed": artifacts.read_manifest(embeddings).config,
    }
    hashes = {name: artifacts.verify(path).hash for name, path in parts.items()}
    summary = {
        "task": config["task"],
        "items": snapshot["counts"]["items"],
        "metrics": headline(read_json(evaluation / "metrics.json")["rows"]),
        "build": digest(hashes),
    }

    target = Store(store)
    pointer = target.pointer()
    entry = pointer.entry(pointer.current) if pointer.current else None
    if entry and entry.summary["build"] == summary["build"] and not _damaged(target):
        log.info("the current release is this very build")
    else:
        with TemporaryDirectory() as scratch:
            draft = Path(scratch) / "release"
            for name, path in parts.items():
                shutil.copytree(path, draft / name)
            shutil.copyfile(evaluation / "metrics.json", draft / "metrics.json")
            shutil.copyfile(report, draft / "report.html")
            artifacts.seal(draft, "release", config, hashes)
            entry = target.publish(draft, summary, verdict["replaces"])
    write_json(release / "release.json", {"store": store, "release": entry.id})


def _damaged(store: Store) -> bool:
    try:
        store.open()
    except SidpathError:
        return True
    return False
