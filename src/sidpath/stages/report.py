"""The report stage."""

from pathlib import Path

from sidpath import artifacts
from sidpath.files import read_json
from sidpath.index.sid_index import SidIndex
from sidpath.options import Options
from sidpath.report.page import render_page
from sidpath.report.summary import render_summary
from sidpath.report.tree import outline
from sidpath.stages.snapshot import load_items


def report(
    items: Path,
    events: Path,
    index: Path,
    model: Path,
    evaluation: Path,
    decision: Path,
    report: Path,
    summary: Path,
    options: Options,
    **origins: Path,
) -> None:
    metrics = read_json(evaluation / "metrics.json")
    verdict = read_json(decision / "decision.json")
    sids = SidIndex.load(index)
    configs = {"snapshot": events, **origins, "model": model}
    about, agreement = read_json(model / "model.json"), model / "agreement.json"
    if agreement.exists():
        metrics["tables"]["How often the item tower agrees with the label"] = [read_json(agreement)]
    page = render_page(
        "report",
        task=about["task"],
        metrics=metrics,
        decision=verdict,
        curve=read_json(model / "curve.json"),
        samples=read_json(evaluation / "samples.json"),
        snapshot=read_json(events / "snapshot.json"),
        prefixes=sids.trie.prefixes(),
        outline=outline(sids, load_items(items)["title"], about.get("names", [])),
        origins={name: read_json(path / f"{name}.json") for name, path in origins.items()},
        configs={name: artifacts.read_manifest(path).config for name, path in configs.items()},
    )
    report.write_text(page, "utf-8")
    summary.write_text(
        render_summary(metrics["rows"], metrics["notes"] + verdict["reasons"]), "utf-8"
    )
