"""The recommend pipeline."""

from kfp import dsl

from sidpath.kubeflow.components import component
from sidpath.stages.registry import STAGES

stage = {name: component(spec) for name, spec in STAGES.items()}


@dsl.pipeline(name="sidpath-recommend")
def recommend(
    items: str,
    interactions: str,
    store: str,
    preset: str = "default",
    cache: str = "",
    snapshot_options: dict = {},
    embed_options: dict = {},
    build_tree_options: dict = {},
    train_options: dict = {},
    evaluate_options: dict = {},
    gate_options: dict = {},
) -> None:
    """From a catalogue and a log of users' events to a published recommender.

    Args:
        items: The catalogue, with item_id and title.
        interactions: The log, with user_id, item_id and timestamp.
        store: Where releases are published.
        preset: default or paper.
        cache: Where embeddings and checkpoints are kept between runs.
        snapshot_options: Column names and the split.
        embed_options: The text encoder, or your own vectors.
        build_tree_options: The shape of the tree.
        train_options: The model and its training.
        evaluate_options: The test sample and beam.
        gate_options: When a release is refused.
    """
    # A cache key covers a table's or a store's name, never its contents.
    snapshot = stage["snapshot"](
        items_table=items, interactions_table=interactions, preset=preset, options=snapshot_options
    ).set_caching_options(False)
    data = {"items": snapshot.outputs["items"], "events": snapshot.outputs["events"]}
    embeddings = stage["embed"](
        items=data["items"], cache=cache, preset=preset, options=embed_options
    ).output
    tree = stage["build-tree"](
        embeddings=embeddings,
        weights=snapshot.outputs["weights"],
        items=data["items"],
        preset=preset,
        options=build_tree_options,
    ).outputs
    models = stage["train"](
        **data,
        embeddings=embeddings,
        index=tree["index"],
        cache=cache,
        preset=preset,
        options=train_options,
    ).outputs
    evaluation = stage["evaluate"](
        **data, index=tree["index"], model=models["model"], preset=preset, options=evaluate_options
    ).outputs["evaluation"]
    gate = stage["gate"](
        **data,
        store=store,
        model=models["model"],
        evaluation=evaluation,
        preset=preset,
        options=gate_options,
    ).set_caching_options(False)
    judged = {**data, **tree, "evaluation": evaluation, "decision": gate.output}
    report = stage["report"](**judged, model=models["model"]).outputs["report"]
    stage["publish"](
        **judged, store=store, embeddings=embeddings, model=models["final_model"], report=report
    ).set_caching_options(False)
