"""The base of every stage's options."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sidpath.errors import InputError


def unknown(what: str, name: str, valid: Iterable[str]) -> InputError:
    """The error for a name that does not exist, pointing at the nearest one that does."""
    choices = sorted(valid)
    if not choices:
        return InputError(f"Unknown {what} '{name}'. There are none.")
    nearest = difflib.get_close_matches(name, choices, n=1, cutoff=0)[0]
    listed = f" Choices: {', '.join(choices)}." if len(choices) <= 40 else ""
    return InputError(f"Unknown {what} '{name}'. Did you mean '{nearest}'?{listed}")


class Options(BaseModel):
    """Frozen, typed options. The CLI, the components and the docs derive from the fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @classmethod
    def parse(cls, values: Mapping[str, Any], stage: str) -> Self:
        """Check values that a user gave for `stage`."""
        for name in values:
            if name not in cls.model_fields:
                raise unknown(f"{stage} option", str(name), cls.model_fields)
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            option = ".".join([stage, *map(str, fault["loc"][:1])])
            got = f"; got {fault['input']!r}" if fault["loc"] else ""
            raise InputError(f"Option {option}: {fault['msg']}{got}.") from None


class DeviceOptions(Options):
    device: Literal["auto", "cpu", "cuda"] = Field(
        "auto", description="Where to compute. auto takes a GPU when there is one."
    )


class PrecisionOptions(DeviceOptions):
    precision: Literal["auto", "float32", "bfloat16"] = Field(
        "auto", description="auto takes bfloat16 where the hardware has it."
    )
