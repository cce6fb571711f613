"""The compare pipeline."""

from collections.abc import Mapping
from typing import Any, get_args

from kfp import dsl
from sidpath.pipelines.steps import Steps

from sidpath.cluster.options import Cluster
from sidpath.tokenizers.options import Method

METHODS = {method: {"method": method} for method in get_args(Method)}


def build(
    name: str,
    cluster: Cluster,
    variants: Mapping[str, dict[str, Any]] = METHODS,
    recall: bool = False,
    title: str = "compare",
) -> Any:
    """`variants` are the options of build-tree, by the name of each row."""

    @dsl.pipeline(name=f"{name}-{title}")
    def compare(
        items: str,
        interactions: str = "",
        preset: str = "default",
        cache: str = "",
        snapshot_options: dict = {},
        embed_options: dict = {},
        train_options: dict = {},
        evaluate_options: dict = {},
    ) -> None:
        """Several tokenizers on one catalogue, side by side. Nothing is published.

        Args:
            items: The catalogue, with item_id and title.
            interactions: The log, which gives items their mass and is needed for recall.
            preset: default or paper.
            cache: Where embeddings and checkpoints are kept between runs.
            snapshot_options: Column names and the split.
            embed_options: The text encoder, or your own vectors.
            train_options: The generator that every variant trains, if recall is measured.
            evaluate_options: The test sample and beam.
        """
        steps = Steps(title, name, cluster, locals())
        steps.add("snapshot", items_table=items, interactions_table=interactions)
        steps.add("embed")
        for variant, options in variants.items():
            steps.add("build-tree", options=options)
            for stage in ("train", "evaluate") if recall else ():
                steps.add(stage)
            steps.add("measure", variant=variant)
            steps.artifacts["earlier"] = steps.artifacts["comparison"]

    return compare
