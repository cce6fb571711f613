"""`sidpath compare` and `sidpath sweep`."""

import shutil
from argparse import Namespace
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import yaml

from sidpath.cli.config import read_options
from sidpath.cli.run import execute
from sidpath.cluster.deployment import Compiled
from sidpath.cluster.options import Cluster
from sidpath.data.vectors import read_vectors
from sidpath.errors import InputError
from sidpath.files import replacing
from sidpath.kubeflow.local import LocalRun
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points


def compare(arguments: Namespace) -> None:
    every = import_module("sidpath.pipelines.compare").METHODS
    _run(
        arguments,
        {method: {"method": method} for method in arguments.methods or every},
        arguments.recall,
    )


def sweep(arguments: Namespace) -> None:
    _run(
        arguments,
        import_module("sidpath.pipelines.sweep").grid(arguments.rhos, arguments.lengths),
        True,
    )


def _run(arguments: Namespace, variants: dict[str, dict[str, Any]], recall: bool) -> None:
    if recall and not arguments.interactions:
        raise InputError("Recall needs --interactions.")
    options = read_options(arguments, ["snapshot", "embed", "build-tree", "train", "evaluate"])
    shared = options.pop("build-tree")
    variants = {name: shared | own for name, own in variants.items()}
    for values in variants.values():
        TreeOptions.parse(values, "build-tree")
    compiled = Compiled.of("compare", "sidpath", Cluster(), variants=variants, recall=recall)

    with TemporaryDirectory() as scratch:
        if arguments.embeddings:  # as a catalogue with no text
            ids, vectors = read_vectors(arguments.embeddings)
            arguments.items = f"{scratch}/items.parquet"
            options["embed"]["vector_column"] = "vector"
            table = {"item_id": ids, "title": ids, "vector": Points.of(vectors).matrix}
            pl.DataFrame(table).write_parquet(arguments.items)
        values = {
            name: getattr(arguments, name) for name in ("items", "interactions", "preset", "cache")
        }
        values |= {f"{stage}_options": given for stage, given in options.items()}
        with closing(LocalRun(next(yaml.safe_load_all(compiled.yaml)), values)) as local:
            execute(local)
    last = [*local.results.values()][-1].outputs
    with replacing(Path(arguments.out).expanduser()) as draft:
        shutil.copyfile(last["report"], draft)
    print(f"\n{last['summary'].read_text('utf-8')}\n\nPlots: {arguments.out}")
