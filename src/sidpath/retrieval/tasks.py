"""Opening the right retriever for a model."""

from pathlib import Path
from pkgutil import resolve_name

import polars as pl

from sidpath import artifacts
from sidpath.index.sid_index import SidIndex
from sidpath.release.contents import Contents, task_of
from sidpath.retrieval.retriever import SHOWN, Retriever
from sidpath.runtimes import export_graphs

# By name, so that one task does not pay for the other's imports.
RETRIEVERS = {
    "recommend": "sidpath.retrieval.recommend:RecommendRetriever",
    "search": "sidpath.retrieval.search:SearchRetriever",
}


def open_retriever(model: Path, index: Path, items: Path, device: str) -> Retriever:
    artifacts.require_built_from(model, index)
    catalogue = pl.read_parquet(items / "items.parquet", columns=SHOWN, glob=False)
    return resolve_name(RETRIEVERS[task_of(model)])(model, SidIndex.load(index), catalogue, device)


def open_contents(contents: Contents, device: str) -> Retriever:
    """With the changes of its refreshes."""
    parts = contents.parts
    retriever = open_retriever(parts["model"], parts["index"], parts["items"], device)
    retriever.apply(contents.changes())
    return retriever


def export_onnx(model: Path, index: SidIndex, catalogue: pl.DataFrame) -> None:
    """Add its graphs to a model's artifact."""
    retriever = resolve_name(RETRIEVERS[task_of(model)])(model, index, catalogue, "cpu")
    export_graphs(retriever.graphs, model)
