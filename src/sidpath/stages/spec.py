"""How a stage is declared."""

from dataclasses import dataclass, field
from typing import Literal

from sidpath.options import Options

KfpType = Literal["Artifact", "Dataset", "Model", "Metrics", "HTML", "Markdown"]


@dataclass(frozen=True)
class Port:
    """An artifact that a stage reads or writes."""

    kind: str
    type: KfpType
    about: str
    optional: bool = False

    @property
    def is_folder(self) -> bool:
        """The others are for Kubeflow's UI, which shows single files and metadata."""
        return self.type in ("Artifact", "Dataset", "Model")


@dataclass(frozen=True)
class Parameter:
    """Text that a stage is given, such as where a table is."""

    about: str
    default: str | None = None  # None: required


@dataclass(frozen=True)
class Stage:
    """`function` takes parameters, ports (as paths) and `options` by name.

    It may return metadata for its outputs, by their names, and the `options` that it settled on.
    """

    name: str
    about: str
    function: str  # imported only when the stage runs
    options: type[Options]
    parameters: dict[str, Parameter] = field(default_factory=dict)
    inputs: dict[str, Port] = field(default_factory=dict)
    outputs: dict[str, Port] = field(default_factory=dict)
    # Parameters and options that may name local files, whose contents then count towards reuse.
    reads: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()  # slow to import, so a local run does that once
