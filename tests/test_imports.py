import ast
from pathlib import Path

import sidpath

ROOT = Path(sidpath.__file__).parent
# A part imports only from the lines above its own.
LAYERS = """
errors limits environment files ranks runtimes monitoring __version__
options artifacts hardware storage
cache data
index embedding
taxonomy labeling release report models
tokenizers decoding
retrieval
evaluation refreshing serving
training live
stages
cluster
kubeflow
pipelines __init__
cli
__main__
"""
LEVELS = {name: level for level, line in enumerate(LAYERS.splitlines()) for name in line.split()}


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ([*alias.name.split("."), "__init__"] for alias in node.names)


def test_imports_run_one_way_and_the_library_knows_nothing_of_kubeflow():
    faults = []
    for file in ROOT.rglob("*.py"):
        part = file.relative_to(ROOT).parts[0].removesuffix(".py")
        for package, name, *_ in imports(file):
            upward = package == "sidpath" and name != part and LEVELS[name] >= LEVELS[part]
            if upward or (package in ("kfp", "kubernetes") and LEVELS[part] < LEVELS["cluster"]):
                faults.append(f"{file.relative_to(ROOT)} imports {package}.{name}")
    assert faults == []
