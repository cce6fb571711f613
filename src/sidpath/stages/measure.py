"""The measure stage."""

from pathlib import Path
from typing import Any

from sidpath import artifacts
from sidpath.data.vectors import read_weights
from sidpath.evaluation.tokenizers import describe
from sidpath.files import read_json, write_json
from sidpath.options import Options
from sidpath.release.contents import headline
from sidpath.report.page import render_page
from sidpath.report.summary import markdown_table
from sidpath.tokenizers.tokenizer import Tokenizer


def measure(
    variant: str,
    tokenizer: Path,
    weights: Path,
    comparison: Path,
    report: Path,
    summary: Path,
    options: Options,
    earlier: Path | None = None,
    model: Path | None = None,
    evaluation: Path | None = None,
) -> None:
    built = Tokenizer.load(tokenizer)
    row: dict[str, Any] = {
        "variant": variant,
        "seconds": artifacts.read_manifest(tokenizer).seconds,
    }
    row |= describe(built, read_weights(str(weights), built.ids))
    if model and evaluation:
        tested = headline(read_json(evaluation / "metrics.json")["rows"])
        row["valid NDCG@10"] = max(
            point.get("score", 0.0) for point in read_json(model / "curve.json")
        )
        row |= {f"test {name}": tested[name] for name in tested if name.endswith("@10")}
    rows = [*(read_json(earlier / "comparison.json") if earlier else []), row]
    write_json(comparison / "comparison.json", rows)
    report.write_text(render_page("comparison", rows=rows), "utf-8")
    summary.write_text(markdown_table(rows), "utf-8")
