"""What the encoder is told of an event besides its item: the pause before it, and its weight."""

from dataclasses import dataclass

import numpy as np

from sidpath.data.histories import Histories

STEPS = 24  # of each scale; step 0 is "unknown"


@dataclass(frozen=True)
class Marks:
    """Both scales are logarithmic about the log's own median, so that units do not matter."""

    pause: float | None = None  # None: the log's are all alike, and are not read
    weight: float | None = None

    @classmethod
    def fit(cls, histories: Histories) -> "Marks":
        assert histories.times is not None and histories.weights is not None
        sample = histories.sample(20_000).last(50)
        row, position = sample.flat()
        at = (sample.start[row] + position)[position > 0]
        pauses = histories.times[at] - histories.times[at - 1]
        return cls(_typical(pauses), _typical(histories.weights[at]))

    def of(self, histories: Histories, at: np.ndarray, position: np.ndarray) -> np.ndarray:
        """[..., 2] rows of the encoder's table, for events `at` a `position` in their windows."""
        marks = np.zeros((*at.shape, 2), np.int64)
        if self.pause and histories.times is not None:
            pauses = histories.times[at] - histories.times[at - 1]
            marks[..., 0] = _step(pauses / self.pause, 4) * (position > 0)
        if self.weight and histories.weights is not None:
            steps = _step(histories.weights[at] / self.weight, 2**0.5)
            marks[..., 1] = (steps + STEPS) * (steps > 0)
        return marks

    def importance(self, histories: Histories, at: np.ndarray) -> np.ndarray:
        """How much each event counts as a target. One huge weight must not drown the rest."""
        if not self.weight or histories.weights is None:
            return np.ones(len(at))
        return (histories.weights[at] / self.weight).clip(max=10)


def _typical(values: np.ndarray) -> float | None:
    return float(np.median(values[values > 0])) if len(values) and np.ptp(values) else None


def _step(ratios: np.ndarray, factor: float) -> np.ndarray:
    steps = np.log(ratios.clip(min=1e-30)) / np.log(factor) + STEPS // 2
    return np.nan_to_num(steps.round().clip(1, STEPS - 1)).astype(np.int64)
