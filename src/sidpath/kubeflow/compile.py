"""Compiling the components and pipelines, and writing their reference pages."""

from pathlib import Path

from kfp.compiler import Compiler

from sidpath.cluster.deployment import Compiled
from sidpath.cluster.options import Cluster
from sidpath.kubeflow.components import component
from sidpath.kubeflow.reference import component_readme, components_page, options_page
from sidpath.stages.registry import STAGES

PIPELINES = ["recommend", "search", "refresh", "compare", "sweep"]


def compile_all(root: Path) -> None:
    """Write components/, pipelines/ and their pages in docs/ under `root`."""
    for stage in STAGES.values():
        folder = root / "components" / stage.name
        folder.mkdir(parents=True, exist_ok=True)
        Compiler().compile(component(stage), str(folder / "component.yaml"))
        (folder / "README.md").write_text(component_readme(stage), "utf-8")
    for folder in (root / "pipelines", root / "docs"):
        folder.mkdir(exist_ok=True)
    for name in PIPELINES:
        text = Compiled.of(name, "sidpath", Cluster()).yaml
        (root / "pipelines" / f"{name}.yaml").write_text(text, "utf-8")
    (root / "docs" / "options.md").write_text(options_page(), "utf-8")
    (root / "docs" / "components.md").write_text(components_page(), "utf-8")


if __name__ == "__main__":
    compile_all(Path.cwd())
