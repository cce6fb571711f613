"""What the LLM is asked to write."""

from pydantic import BaseModel, ConfigDict, Field


class Label(BaseModel):
    """Reasoning comes first, so that the rest can follow from it."""

    model_config = ConfigDict(str_strip_whitespace=True)

    reasoning: str
    category: str = Field(min_length=1)
    keywords: list[str]
    description: str
