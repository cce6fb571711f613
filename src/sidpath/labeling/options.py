"""Options of LLM labeling."""

import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from sidpath.options import PrecisionOptions

LOCAL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


class LabelOptions(PrecisionOptions):
    model: str = Field(
        LOCAL_MODEL,
        description="An instruction model: on the Hugging Face hub, in a local folder, or by "
        "its name at the endpoint.",
    )
    endpoint: str | None = Field(
        None, description="An OpenAI-compatible base URL, such as `http://llm:8000/v1`."
    )
    api_key_variable: str = Field(
        "SIDPATH_LLM_API_KEY",
        description="The environment variable that holds the endpoint's key.",
    )
    scope: Literal["budget", "all"] = Field(
        "budget", description="Label representative items and queries, or every one."
    )
    item_budget: int | None = Field(
        None,
        ge=0,
        description="Items to label. Unset: one in 20, up to 192 locally or 5,000 at an endpoint.",
    )
    query_budget: int | None = Field(
        None,
        ge=0,
        description="Queries to label. Unset: one in 20, up to 64 locally or 2,000 at an endpoint.",
    )
    item_prompt: str | None = Field(None, description="A Jinja file to use as the item prompt.")
    query_prompt: str | None = Field(None, description="A Jinja file to use as the query prompt.")
    candidates: int = Field(
        4, ge=0, description="Nearest taxonomy paths that a prompt offers as hints."
    )
    concurrency: int = Field(
        32, ge=1, description="Requests in flight, or prompts in a batch of the local model."
    )
    retries: int = Field(4, ge=0, description="Further tries of a failed request.")
    timeout: float = Field(120, gt=0, description="Seconds to wait for a reply.")
    most_failed: float = Field(
        0.1, ge=0, le=1, description="The stage fails if a larger share of labels does."
    )
    seed: int = Field(0, ge=0, description="Seed of the choice of representatives.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        # Checked here, where the message does not quote what may be a key pasted by mistake.
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.api_key_variable):
            raise ValueError("api_key_variable is the name of a variable, in capitals, not a key")
        if self.endpoint is not None:
            url = urlsplit(self.endpoint)
            if url.scheme not in ("http", "https") or "@" in url.netloc or url.query:
                raise ValueError(
                    "endpoint must be an http(s) URL with no password or query; "
                    f"put the key in the variable {self.api_key_variable}"
                )
        return self
