"""Imports go one way."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "sqlmine"

# A part may import from its own layer and from those before it.
LAYERS = [
    {"errors", "text", "wording", "calls", "arguments", "limits"},
    {"engine"},
    {"inputs"},
    {
        "matching",
        "display",
        "conversion",
        "saved",
        "outputs",
        "contents",
        "writing",
        "result",
        "holders",
    },
    {"plain"},
    {"itemsets", "clusters", "generate"},
    {"rules"},
    {"comparison", "profiling"},
    {"report"},
    {"cli"},
    {"__init__", "__main__"},
]
AGAINST_THE_GRAIN = {("result.py", "report"), ("itemsets/result.py", "rules")}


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
