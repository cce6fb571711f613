"""`sidpath tokenize`."""

from argparse import Namespace
from pathlib import Path

from sidpath import artifacts
from sidpath.cli.config import read_options
from sidpath.data.vectors import read_vectors, read_weights
from sidpath.errors import InputError
from sidpath.stages.presets import PRESETS
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.tokenizer import Tokenizer


def tokenize(arguments: Namespace) -> None:
    given = read_options(arguments, ["build-tree"])["build-tree"]
    given = PRESETS[arguments.preset].get("build-tree", {}) | given
    ids, vectors = read_vectors(arguments.embeddings, arguments.vector_column)
    if arguments.previous:
        previous = Path(arguments.previous).expanduser()
        options = TreeOptions(**artifacts.verify(previous, "tokenizer").config)
        if changed := [name for name in given if given[name] != getattr(options, name)]:
            raise InputError(f"--previous keeps its tree, so {changed[0]} cannot be changed.")
        tokenizer = Tokenizer.load(previous).updated(ids, vectors, move=True)
    else:
        options = TreeOptions(**given)
        mass = read_weights(arguments.weights, ids) if arguments.weights else None
        tokenizer = Tokenizer.build(ids, vectors, mass, options)
    out = Path(arguments.out).expanduser()
    with artifacts.writing(out, "tokenizer", options.model_dump()) as draft:
        tokenizer.save(draft)
    print(f"Wrote {len(ids):,} SIDs of {tokenizer.codes.shape[1]} tokens to {out / 'ids.parquet'}")
    if tokenizer.relaxed:
        print(
            f"The mass constraint was relaxed at {len(tokenizer.relaxed)} nodes: see tokenizer.json"
        )
