"""Whether a model is fit to publish."""

from dataclasses import dataclass

import numpy as np

from sidpath.evaluation.metrics import interval
from sidpath.evaluation.options import GateOptions


@dataclass(frozen=True)
class Check:
    passed: bool
    reason: str


def compare(
    ours: np.ndarray,
    theirs: np.ndarray,
    groups: np.ndarray,
    rival: str,
    options: GateOptions,
    clearly: bool,
) -> Check:
    """Compare NDCG@10 example by example. With `clearly`, a loss within the noise passes."""
    if len(ours) < options.least_examples:
        return Check(
            True,
            f"Too little data to judge against {rival}: {len(ours)} test examples, "
            f"where {options.least_examples} are needed.",
        )
    gain, error = interval(ours - theirs, groups)
    worse = gain < -max(error, options.tolerance * theirs.mean()) if clearly else gain < 0
    verdict = f"{'clearly ' * clearly}worse"
    return Check(
        not worse,
        f"{verdict.capitalize() if worse else 'Not ' + verdict} than {rival}: NDCG@10 is "
        f"{ours.mean():.2%} against {theirs.mean():.2%} on {len(ours):,} test examples.",
    )
