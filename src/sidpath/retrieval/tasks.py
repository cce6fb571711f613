"""Opening the right retriever for a model."""

from pathlib import Path
from pkgutil import resolve_name

from sidpath.files import read_json
from sidpath.retrieval.retriever import Retriever

# By name, so that one task does not pay for the other's imports.
RETRIEVERS = {
    "recommend": "sidpath.retrieval.recommend:RecommendRetriever",
    "search": "sidpath.retrieval.search:SearchRetriever",
}


def task_of(model: Path) -> str:
    return read_json(model / "model.json")["task"]


def open_retriever(model: Path, index: Path, items: Path, device: str) -> Retriever:
    return resolve_name(RETRIEVERS[task_of(model)])(model, index, items, device)


def open_release(folder: Path, device: str) -> Retriever:
    return open_retriever(folder / "model", folder / "index", folder / "items", device)
