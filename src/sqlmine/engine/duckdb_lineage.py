"""What a SELECT reads, from its syntax: a plan would leave out the scans that it can skip."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlmine.engine.base import Row
from sqlmine.engine.render import finish, renderer

Fetch = Callable[[str], list[Row]]
Name = tuple[str, ...]


def reads(fetch: Fetch, select: str, target: Path | Sequence[str]) -> bool:
    tables, texts = _mentions(fetch, select)
    if isinstance(target, Path):
        patterns = {text for text in texts | {name[-1] for name in tables} if _is_local(text)}
        return any(
            Path(found).exists() and target.samefile(found)
            for pattern in patterns
            for (found,) in fetch(f"from glob({_literal(pattern)})")
        )
    ((database, schema),) = fetch("select lower(current_database()), lower(current_schema())")

    def readings(name: Sequence[str]) -> set[Name]:
        *place, table = (part.casefold() for part in name)
        if len(place) == 1:
            return {(database, place[0], table), (place[0], "main", table)}
        return {(*(place or (database, schema)), table)}

    return any(readings(name) & readings(target) for name in tables)


def _mentions(fetch: Fetch, select: str) -> tuple[set[Name], set[str]]:
    """The tables and the string literals of a SELECT, and of the views behind it."""
    views = fetch(
        "select database_name, schema_name, view_name, sql from duckdb_views() where not internal"
    )
    tables: set[Name] = set()
    texts: set[str] = set()
    pending: list[tuple[str, Name]] = [(select, ())]
    while pending:
        sql, home = pending.pop()
        ((tree,),) = fetch(f"select json_serialize_sql({_literal(sql)})")
        for node in _nodes(json.loads(tree)):
            if node.get("kind") == "STRING":
                texts.add(node["text"])
            if node.get("type") == "BASE_TABLE":
                name = tuple(
                    filter(
                        None,
                        (node.get(part) for part in ("catalog_name", "schema_name", "table_name")),
                    )
                )
                tables |= {name, (*home[: 3 - len(name)], *name)}
        named = {name[-1].casefold() for name in tables}
        for view in [view for view in views if view[2].casefold() in named]:
            views.remove(view)
            pending.append(
                (re.sub(r'(?s)^CREATE(?:"[^"]*"|[^"])*? AS ', "", view[3] or ""), view[:2])
            )
    return tables, texts


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    for child in tree if isinstance(tree, list) else ():
        yield from _nodes(child)


def _is_local(text: str) -> bool:
    return re.search(r"[./\\*]", text) is not None and "://" not in text and text.count("**") < 2


def _literal(text: str) -> str:
    return finish(renderer("duckdb").literal(text))
