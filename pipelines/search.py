"""The search pipeline."""

from typing import Any

from kfp import dsl
from sidpath.pipelines.steps import Steps

from sidpath.cluster.options import Cluster


def build(name: str, cluster: Cluster) -> Any:
    @dsl.pipeline(name=f"{name}-search")
    def search(
        items: str,
        clicks: str,
        store: str,
        taxonomy: str = "",
        preset: str = "default",
        cache: str = "",
        snapshot_options: dict = {},
        embed_options: dict = {},
        taxonomy_options: dict = {},
        label_options: dict = {},
        map_categories_options: dict = {},
        build_codebook_options: dict = {},
        train_ugr_options: dict = {},
        evaluate_options: dict = {},
        gate_options: dict = {},
        publish_options: dict = {},
    ) -> None:
        """From a catalogue and a log of queries to a published search retriever.

        Args:
            items: The catalogue, with item_id and title.
            clicks: The log, with query and item_id.
            store: Where releases are published.
            taxonomy: A taxonomy file. Empty: the items' categories, or an induced one.
            preset: default or paper.
            cache: Where embeddings, labels and checkpoints are kept between runs.
            snapshot_options: Column names, engagement levels and the split.
            embed_options: The text encoder.
            taxonomy_options: How a taxonomy is induced.
            label_options: The LLM, its prompts and its budget.
            map_categories_options: How labels become paths.
            build_codebook_options: The number of codes.
            train_ugr_options: The model and its training.
            evaluate_options: The test sample and beam.
            gate_options: When a release is refused.
            publish_options: Pruning.
        """
        steps = Steps("search", name, cluster, locals())
        steps.add("snapshot", items_table=items, clicks_table=clicks)
        steps.add("embed")
        steps.add("taxonomy", taxonomy_file=taxonomy)
        steps.add("label")
        steps.add("map-categories")
        steps.add("build-codebook")
        steps.add("train-ugr")
        steps.judge_and_publish()

    return search
