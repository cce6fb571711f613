"""Someone else's pipeline: it makes a Parquet table, and borrows two components to give it SIDs.

python examples/own_pipeline.py own_pipeline.yaml
"""

import sys
from pathlib import Path

from kfp import compiler, components, dsl

COMPONENTS = Path(__file__).parents[1] / "components"
embed = components.load_component_from_file(COMPONENTS / "embed" / "component.yaml")
build_tree = components.load_component_from_file(COMPONENTS / "build-tree" / "component.yaml")


@dsl.pipeline
def catalogue_sids(table: str) -> dsl.Model:
    """`table` is the URI of a Parquet file with item_id and title."""
    items = dsl.importer(table, dsl.Dataset).output
    embeddings = embed(items=items).output
    return build_tree(embeddings=embeddings, options={"length": 4}).outputs["tokenizer"]


if __name__ == "__main__":
    compiler.Compiler().compile(catalogue_sids, sys.argv[1])
