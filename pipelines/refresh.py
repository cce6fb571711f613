"""The refresh pipeline."""

from typing import Any

from kfp import dsl
from sidpath.pipelines.steps import Steps

from sidpath.cluster.options import Cluster


def build(name: str, cluster: Cluster) -> Any:
    @dsl.pipeline(name=f"{name}-refresh")
    def refresh(
        items: str, store: str, snapshot_options: dict = {}, refresh_options: dict = {}
    ) -> None:
        """New items get SIDs, removed items leave, and nothing else moves.

        Args:
            items: The whole current catalogue.
            store: Where releases are published.
            snapshot_options: Column names.
            refresh_options: The guard against a cut-off catalogue, and pruning.
        """
        steps = Steps("refresh", name, cluster, locals())
        steps.add("snapshot", items_table=items)
        steps.add("refresh")

    return refresh
