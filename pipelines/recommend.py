"""The recommend pipeline."""

from typing import Any

from kfp import dsl
from sidpath.pipelines.steps import Steps

from sidpath.cluster.options import Cluster


def build(name: str, cluster: Cluster) -> Any:
    @dsl.pipeline(name=f"{name}-recommend")
    def recommend(
        items: str,
        interactions: str,
        store: str,
        tree: str = "fresh",
        preset: str = "default",
        cache: str = "",
        snapshot_options: dict = {},
        embed_options: dict = {},
        build_tree_options: dict = {},
        train_options: dict = {},
        evaluate_options: dict = {},
        gate_options: dict = {},
        publish_options: dict = {},
    ) -> None:
        """From a catalogue and a log of users' events to a published recommender.

        Args:
            items: The catalogue, with item_id and title.
            interactions: The log, with user_id, item_id and timestamp.
            store: Where releases are published.
            tree: fresh, stable (rebuild the current tree, keeping most SIDs) or keep.
            preset: default or paper.
            cache: Where embeddings and checkpoints are kept between runs.
            snapshot_options: Column names and the split.
            embed_options: The text encoder, or your own vectors.
            build_tree_options: The shape of the tree.
            train_options: The model and its training.
            evaluate_options: The test sample and beam.
            gate_options: When a release is refused.
            publish_options: Pruning.
        """
        steps = Steps("recommend", name, cluster, locals())
        steps.add("snapshot", items_table=items, interactions_table=interactions)
        steps.add("embed")
        steps.add("current-tree")
        steps.add("build-tree")
        steps.add("train")
        steps.judge_and_publish()

    return recommend
