"""What the HTTP calls take and give."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from sidpath.serving.options import MOST_CATEGORIES, MOST_IDS, MOST_LETTERS, MOST_RESULTS

Text = Annotated[str, Field(max_length=MOST_LETTERS)]
Ids = Annotated[tuple[Text, ...], Field(max_length=MOST_IDS)]
Numbers = Annotated[tuple[float, ...], Field(max_length=MOST_IDS)]
Paths = Text | Annotated[tuple[Text, ...], Field(max_length=MOST_CATEGORIES)]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    k: int = Field(10, ge=1, le=MOST_RESULTS)
    history: Ids = Field((), description="Item ids, oldest first. Unknown ones are passed over.")
    category: Paths = Field((), description="Only items within this path, or any of these.")
    exclude: Paths = Field((), description="No items within this path, or any of these.")
    exclude_items: Ids = Field((), description="Item ids that must not be returned.")
    explain: bool = Field(False, description="Give each result the path that the beam took to it.")


class RecommendRequest(Asked):
    include_seen: bool = Field(False, description="Allow items of the history.")
    timestamps: Numbers | None = Field(None, description="Of the history, in the log's units.")
    weights: Numbers | None = Field(None, description="Of the history's events.")


class SearchRequest(Asked):
    query: Text
    features: dict[Text, float] = Field({}, description="The clicks table's numeric columns.")


class Node(BaseModel):
    prefix: str
    name: str
    items: int = Field(description="How many beneath it can be returned.")


class Item(BaseModel):
    item_id: str
    sid: str
    title: str
    category: str | None = None


class Result(Item):
    score: float = Field(description="Compares only within one response.")
    path: list[Node] | None = None


class Results(BaseModel):
    release: str
    items: list[Result]


class Branch(BaseModel):
    release: str
    path: list[Node]
    children: list[Node] = Field(description="The largest first, from `offset` on.")
    more: int = Field(description="How many further children there are.")
    items: list[Item] = Field(description="A sample of those beneath it.")


class About(BaseModel):
    release: str
    task: str
    items: int
    patches: int = Field(description="Live patches applied to it.")
    metrics: dict[str, float]


class Problem(BaseModel):
    detail: str
