"""What a SELECT reads, from its plan before the optimizer has left out any scan."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from sqlmine.engine.base import Inputs

_TRACED_SCANS = ("seq_scan", "range", "generate_series", "unnest")


def inputs_in(plan: str) -> Inputs:
    """DuckDB cannot write out a plan that reads files or Python objects, so those are unknown."""
    tree = json.loads(plan)
    scans = [node for node in _nodes(tree) if node.get("type") == "LOGICAL_GET"]
    traced = [scan for scan in scans if scan["qname"]["path"][-1] in _TRACED_SCANS]
    tables = [scan["function_data"] for scan in traced if "function_data" in scan]
    return Inputs(
        tables={tuple(map(str.casefold, table["qualified_name"]["path"])) for table in tables},
        are_known=not tree["error"] and len(traced) == len(scans),
    )


def paths_in(select: str, views: Sequence[tuple[str, str]]) -> set[str]:
    """Whatever looks like a path in a SELECT, or in the views that it may name."""
    words = {
        token[1:-1].replace(token[0] * 2, token[0]) if token[0] in "'\"" else token
        for token in re.findall(r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|\w+""", select)
    }
    folded = set(map(str.casefold, words))
    others = [view for view in views if view[0].casefold() not in folded]
    behind = [paths_in(sql or "", others) for name, sql in views if name.casefold() in folded]
    return {word for word in words if re.search("[./]", word)}.union(*behind)


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    for child in tree if isinstance(tree, list) else ():
        yield from _nodes(child)
