"""Options of the live writer."""

from pydantic import Field

from sidpath.options import Options


class LiveOptions(Options):
    encode_seconds: float = Field(120, gt=0, description="Time between encodings of changed items.")
    evict_seconds: float = Field(720, gt=0, description="Time between evictions of ended items.")
    poll_seconds: float = Field(2, gt=0, description="Time between looks at the store's pointer.")
    columns: dict[str, str] = Field({}, description="Your name for each of our columns.")
