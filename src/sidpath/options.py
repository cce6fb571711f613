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
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            faults = error.errors()
        fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
        place = list(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            owner: Any = cls.model_fields[place[0]].annotation if len(place) > 1 else cls
            raise unknown(f"{stage} option", place[-1], owner.model_fields)
        got = f"; got {fault['input']!r}" if place and fault["type"] != "missing" else ""
        raise InputError(f"Option {'.'.join([stage, *place])}: {fault['msg']}{got}.")


class DeviceOptions(Options):
    device: Literal["auto", "cpu", "cuda"] = Field(
        "auto", description="Where to compute. auto takes a GPU when there is one."
    )


class PrecisionOptions(DeviceOptions):
    precision: Literal["auto", "float32", "bfloat16"] = Field(
        "auto", description="auto takes bfloat16 where the hardware has it."
    )
