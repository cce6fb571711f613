"""The sweep pipeline: compare, over rho and the SID's length, with recall."""

from collections.abc import Sequence
from typing import Any

from sidpath.pipelines import compare

from sidpath.cluster.options import Cluster


def grid(rhos: Sequence[object], lengths: Sequence[object]) -> dict[str, dict[str, Any]]:
    return {
        f"rho {rho}, length {length}": {"rho": rho, "length": length}
        for length in lengths
        for rho in rhos
    }


def build(name: str, cluster: Cluster) -> Any:
    return compare.build(
        name, cluster, grid((0.001, 0.02, 0.05), (3, 4, 5)), recall=True, title="sweep"
    )
