"""Options of the embedder."""

from pydantic import Field

from sidpath.options import PrecisionOptions

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class EmbedOptions(PrecisionOptions):
    model: str = Field(
        "auto",
        description="A sentence-transformers model on the Hugging Face hub, or a local folder. "
        f"auto is `{ENGLISH}`, or `{MULTILINGUAL}` if many titles have letters that English lacks.",
    )
    revision: str | None = Field(None, description="The hub model's branch, tag or commit.")
    item_prefix: str = Field("", description="Put before each item's text, such as `passage: `.")
    query_prefix: str = Field("", description="Put before each query, such as `query: `.")
    max_tokens: int = Field(128, ge=8, description="Tokens of a text that are read.")
    batch_size: int = Field(64, ge=1, description="Texts of like length encoded together.")
    vector_column: str | None = Field(
        None, description="Take each item's vector from this column, and embed nothing."
    )
