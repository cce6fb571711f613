"""Options and limits of the server."""

from typing import Literal

from pydantic import Field

from sidpath.options import DeviceOptions

TOKEN = "SIDPATH_TOKEN"  # the variable that holds the bearer token, if there is one
MOST_BYTES = 2**20
MOST_RESULTS = 1000
MOST_IDS = 10_000  # of a history, and of exclusions
MOST_LETTERS = 2000  # of a query, an id or a category
MOST_CATEGORIES = 100


class ServeOptions(DeviceOptions):
    runtime: Literal["auto", "torch", "onnx"] = Field(
        "auto", description="auto times each part of the model under both, and takes the faster."
    )
    max_batch: int = Field(64, ge=1, description="Most requests that are decoded together.")
    max_queue: int = Field(512, ge=1, description="Requests that may wait; more get 429.")
    max_wait_seconds: float = Field(10, gt=0, description="A request that waits longer gets 503.")
    poll_seconds: float = Field(2, gt=0, description="Time between looks at the store.")
    takeover_seconds: float = Field(
        60, ge=0, description="Longest wait for the live writer to catch up with a new release."
    )
