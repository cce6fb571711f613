"""Whether a model is fit to publish."""

from dataclasses import dataclass

import polars as pl

from sidpath.evaluation.metrics import interval
from sidpath.evaluation.options import GateOptions
from sidpath.evaluation.result import OURS


@dataclass(frozen=True)
class Check:
    passed: bool
    reason: str


def compare(scores: pl.DataFrame, rival: str, options: GateOptions, clearly: bool) -> Check:
    """Compare with `rival`'s columns, example by example. With `clearly`, noise is forgiven."""
    if len(scores) < options.least_examples:
        return Check(
            True,
            f"Too little data to judge against {rival}: {len(scores)} test examples, "
            f"where {options.least_examples} are needed.",
        )
    worse, figures = False, []
    for metric in [name.split("/")[1] for name in scores.columns if name.startswith(f"{OURS}/")]:
        ours, theirs = (scores[f"{system}/{metric}"].to_numpy() for system in (OURS, rival))
        gain, error = interval(ours - theirs, scores["group"].to_numpy())
        worse |= gain < (-max(error, options.tolerance * theirs.mean()) if clearly else 0)
        figures.append(f"{metric} is {ours.mean():.2%} against {theirs.mean():.2%}")
    verdict = f"{'clearly ' * clearly}worse"
    return Check(
        not worse,
        f"{verdict.capitalize() if worse else 'Not ' + verdict} than {rival}: "
        f"{' and '.join(figures)} on {len(scores):,} test examples.",
    )


def check_crowding(items_per_sid: float, options: GateOptions) -> Check:
    healthy = items_per_sid <= options.most_crowding
    state = "is healthy" if healthy else "has collapsed"
    return Check(healthy, f"The codebook {state}: {items_per_sid:.2f} items per SID.")
