"""The evaluate stage."""

from importlib import import_module
from pathlib import Path
from typing import Any

from sidpath.evaluation.options import EvaluateOptions
from sidpath.release.contents import headline, task_of
from sidpath.retrieval.tasks import open_retriever
from sidpath.stages.snapshot import load_events, load_items


def evaluate(
    items: Path,
    events: Path,
    index: Path,
    model: Path,
    evaluation: Path,
    metrics: Path,
    options: EvaluateOptions,
) -> dict[str, Any]:
    retriever = open_retriever(model, index, items, options.device)
    task = import_module(f"sidpath.evaluation.{task_of(model)}")
    result = task.evaluate(retriever, load_items(items), load_events(events), options)
    result.save(evaluation)
    figures = headline(result.rows)
    return {
        "metrics": {name.lower().replace("@", "_at_"): figures[name] for name in figures}
        | result.health
    }
