"""The columns that Hive keeps in folder names, as in `year=2026/part.csv`."""

import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

from sqlmine.errors import Error
from sqlmine.sources.files import Files
from sqlmine.sources.names import folded
from sqlmine.sources.patterns import TYPES

HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
_TYPES = {name: TYPES[name] for name in ("bigint", "date", "timestamp")}


def partition(path: Path, root: Path) -> dict[str, str | None]:
    """Only the folders below `root` count."""
    folders = (folder.partition("=") for folder in path.relative_to(root).parent.parts)
    return {
        name: None if value == HIVE_NULL else unquote(value)
        for name, equals, value in folders
        if name and equals
    }


def partition_types(files: Files) -> dict[str, str]:
    """The type that all of a column's values fit. Among numbers or dates, `NULL` is NULL."""
    values: dict[str, set[str | None]] = defaultdict(set)
    for path in files.paths:
        for name, value in partition(path, files.root).items():
            values[name] |= {value} - {None, "NULL"}
    spellings: dict[str, str] = {}
    for name in values:
        if (first := spellings.setdefault(folded(name), name)) != name:
            raise Error(
                f"The folders {first}= and {name}= in {files.root} name one column in two ways, "
                "which SQL cannot tell apart; rename one."
            )
    return {name: _type_of(held) for name, held in values.items()}


def _type_of(values: set[str | None]) -> str:
    for sql_type, pattern in _TYPES.items():
        if values and all(re.fullmatch(pattern, str(value)) for value in values):
            return sql_type
    return "string"
