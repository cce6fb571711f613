"""Options of evaluation and of the gate."""

from pydantic import Field

from sidpath.options import DeviceOptions


class EvaluateOptions(DeviceOptions):
    sample: int = Field(100_000, ge=1, description="Most test examples; more are sampled.")
    beam: int | None = Field(None, ge=1, description="Beam width. Unset: the model's own.")


class GateOptions(DeviceOptions):
    least_examples: int = Field(
        200, ge=1, description="With fewer examples than this, a comparison is not made."
    )
    tolerance: float = Field(
        0.05,
        ge=0,
        le=1,
        description="Share of the current release's NDCG@10 that may be lost. A larger loss "
        "refuses the release if it is also beyond sampling error.",
    )
    force: bool = Field(False, description="Publish even if a comparison fails.")
