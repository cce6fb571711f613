"""Options of publishing."""

from pydantic import Field

from sidpath.options import Options


class PublishOptions(Options):
    keep: int | None = Field(
        None, ge=1, description="Prune the store to this many releases afterwards. Unset: keep all."
    )


class RefreshOptions(PublishOptions):
    most_removed: float = Field(
        0.9,
        ge=0,
        le=1,
        description="Refuse a catalogue that lacks a larger share of the current items, "
        "as a wrong or cut-off file would.",
    )
