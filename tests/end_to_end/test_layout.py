"""Imports go one way, and every folder is installed."""

import ast
import tomllib

from making import ROOT

SOURCE = ROOT / "src" / "sqlmine"

# A part may import from its own layer and from those before it.
LAYERS = [
    {"errors", "text", "wording", "calls", "arguments", "limits"},
    {"engine"},
    {"sources"},
    {"baskets", "results"},
    {"plain"},
    {"itemsets", "clusters", "generate"},
    {"rules"},
    {"report"},
    {"cli"},
    {"__init__", "__main__"},
]
AGAINST_THE_GRAIN = {("results/result.py", "report"), ("itemsets/result.py", "rules")}


def imported_parts(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sqlmine"):
            inner = node.module.split(".")[1:2]
            yield from inner or (alias.name for alias in node.names)


def test_imports_go_one_way():
    layer = {part: at for at, parts in enumerate(LAYERS) for part in parts}
    upward = {
        (name.as_posix(), part)
        for name in (file.relative_to(SOURCE) for file in SOURCE.rglob("*.py"))
        for part in imported_parts(SOURCE / name)
        if layer[part] > layer[name.parts[0].removesuffix(".py")]
    }
    assert upward == AGAINST_THE_GRAIN


def test_every_folder_of_code_is_a_listed_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {file.parent.relative_to(SOURCE.parent) for file in SOURCE.rglob("*.py")}
    assert set(listed) == {".".join(folder.parts) for folder in folders} | {"sqlmine.sql"}
