"""`sidpath tokenize`."""

from argparse import Namespace
from pathlib import Path

from sidpath import artifacts
from sidpath.cli.config import read_options
from sidpath.data.letter import write_index
from sidpath.data.vectors import read_vectors, read_weights
from sidpath.errors import InputError
from sidpath.stages.presets import PRESETS
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.tokenizer import Tokenizer


def tokenize(arguments: Namespace) -> None:
    given = read_options(arguments, ["build-tree"])["build-tree"]
    given = PRESETS[arguments.preset].get("build-tree", {}) | given
    ids, vectors = read_vectors(arguments.embeddings, arguments.vector_column)
    mass = read_weights(arguments.weights, ids) if arguments.weights else None
    points, previous = Points.of(vectors), None
    if arguments.previous:
        artifacts.verify(folder := Path(arguments.previous).expanduser(), "tokenizer")
        previous = Tokenizer.load(folder)
        options = previous.options.model_copy(update=given)
        keep = arguments.keep_tree
        built = (
            previous.updated(ids, points) if keep else previous.rebuilt(ids, points, mass, options)
        )
    elif arguments.keep_tree:
        raise InputError("--keep-tree needs the --previous one.")
    else:
        built = Tokenizer.build(ids, points, mass, TreeOptions(**given))

    out = Path(arguments.out).expanduser()
    with artifacts.writing(out, "tokenizer", built.options.model_dump()) as draft:
        built.save(draft, previous)
        if arguments.letter:
            write_index(built.table(), draft / "index.json")
    print(f"Wrote {len(ids):,} SIDs of {built.codes.shape[1]} tokens to {out / 'ids.parquet'}")
    if previous:
        print(
            "{added:,} added, {removed:,} removed, {moved:,} moved ({share:.1%})".format(
                **built.about["churn"]
            )
        )
    if relaxed := built.about["relaxed"]:
        print(f"The mass constraint is relaxed at {len(relaxed)} nodes: see tokenizer.json")
