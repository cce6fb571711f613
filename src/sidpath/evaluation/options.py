"""Options of evaluation and of the gate."""

from pydantic import Field

from sidpath.options import DeviceOptions


class EvaluateOptions(DeviceOptions):
    sample: int | None = Field(
        None,
        ge=1,
        description="Most test examples. Unset: 100,000 events or 5,000 requests.",
    )
    beam: int | None = Field(None, ge=1, description="Beam width. Unset: the model's own.")


class GateOptions(DeviceOptions):
    least_examples: int = Field(
        200, ge=1, description="With fewer examples than this, a comparison is not made."
    )
    tolerance: float = Field(
        0.05,
        ge=0,
        le=1,
        description="Share of the current release's score that may be lost. A larger loss "
        "refuses the release if it is also beyond sampling error.",
    )
    beat_bm25: bool = Field(False, description="Refuse a searcher that is clearly worse than BM25.")
    most_crowding: float = Field(
        50, ge=1, description="Refuse a searcher with more items than this per SID, on average."
    )
    force: bool = Field(False, description="Publish even if a comparison fails.")
