"""Finding a table or view by the name that a user typed."""

import re
from collections.abc import Sequence

from sqlmine.engine import Run
from sqlmine.errors import Error, suggestion
from sqlmine.wording import either

Name = tuple[str, ...]

_PART = r'"(?:[^"]|"")+"|`(?:[^`]|``)+`|[^.]+'


def name_parts(name: str) -> Name:
    """Split `db.schema.table`; a part in double quotes may hold dots."""
    if not isinstance(name, str) or not re.fullmatch(rf"({_PART})(\.({_PART})){{0,2}}", name):
        raise Error(f"{name!r} is not a table name; write table, schema.table or db.schema.table.")
    return tuple(
        part[1:-1].replace(part[0] * 2, part[0]) if part[0] == part[-1] in '"`' else part
        for part in re.findall(_PART, name)
    )


def matching_tables(tables: Sequence[Name], parts: Name) -> list[Name]:
    wanted = _folded(parts)
    return [
        table
        for table in tables
        if wanted in (_folded(table[-len(parts) :]), _folded((table[0], table[-1])))
    ]


def find_table(run: Run, name: str) -> str | None:
    """The quoted name, if the catalog has it. Unknown names never reach the engine, which would
    try them as Python variables."""
    readings = [name_parts(name)] if re.fullmatch(r"[^.]+(\.[^.]+){0,2}|.*[\"`].*", name) else []
    for parts in (*readings, (name,)):
        if matching_tables(run.engine.tables(parts), parts):
            return ".".join(map(run.sql.identifier, parts))
    return None


def no_such_table(run: Run, name: str) -> Error:
    tables = [table for table in run.engine.tables() if not table[-1].startswith("sqlmine_")]
    if not tables:
        advice = either(
            "pass the connection that has it as con=", "name the database that has it with --db"
        )
        return Error(
            f'No table "{name}": the database is empty; {advice}, or give the path of a file.'
        )
    known = [table[-1] if table[-2] == "main" else ".".join(table[-2:]) for table in tables]
    return Error(f'No table "{name}". {suggestion(name, known, "tables")}')


def _folded(parts: Name) -> Name:
    return tuple(part.casefold() for part in parts)
