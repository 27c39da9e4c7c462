"""A result as one web page that needs nothing else."""

import hashlib
import json
import math
from base64 import b64encode
from collections.abc import Iterator, Mapping
from decimal import Decimal
from importlib.resources import files
from os import PathLike
from typing import Any

import jinja2

from sqlmine.arguments import whole_number
from sqlmine.engine.scratch import replacing
from sqlmine.errors import Error
from sqlmine.report.needs import require_html, require_matplotlib
from sqlmine.report.view import NothingToDraw
from sqlmine.results import display
from sqlmine.results.outputs import safe_document
from sqlmine.results.result import Result, contents_of
from sqlmine.rules.result import Rules
from sqlmine.text import printable

# With the pictures, these keep any report under 10 MB.
_TABLE_BYTES = 5_000_000
_SQL_LETTERS = 1_000_000
_STEP_LETTERS = 20_000
_CELL_LETTERS = 1_000

_RULE_MEASURES = {
    "support": "the share of the baskets that have both sides",
    "confidence": "of the baskets with the antecedent, the share that also have the consequent",
    "lift": "how many times likelier the antecedent makes the consequent; 1 is no link",
}


def report(
    result: Result,
    path: str | PathLike[str],
    title: str | None = None,
    rows: int = 10_000,
    *,
    settings: Mapping[str, object] | None = None,
) -> None:
    """With `settings`, the command line names its options in place of keywords."""
    require_html(path)
    whole_number("rows", rows)
    if settings is None:
        names = [file.name for file in contents_of(result).trace.files]
        settings = ({"source": names} if names else {}) | result.settings
    with replacing(safe_document(contents_of(result).trace, path)) as draft:
        draft.write_text(_page(result, title, rows, settings), encoding="utf-8", newline="")


def _page(
    result: Result,
    title: str | None,
    rows: int,
    settings: Mapping[str, object],
) -> str:
    script, style = _asset("page.js"), _asset("page.css")
    pictures, absent = _pictures(result)
    headers, lines = _table(result, rows)
    templates = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return templates.from_string(_asset("page.html")).render(
        title=printable(type(result).__name__ if title is None else title),
        summary=contents_of(result).summary,
        remarks=contents_of(result).remarks,
        settings={name: _setting(value) for name, value in settings.items()},
        notes=[*result.notes, *absent],
        measures=_RULE_MEASURES if isinstance(result, Rules) else {},
        pictures=pictures,
        headers=[(printable(name), name in contents_of(result).hidden) for name in headers],
        data="[" + ",\n".join(lines) + "]",
        shown=len(lines),
        total=len(result),
        noun=contents_of(result).noun,
        steps=list(_steps(result)),
        seconds=sum(step.seconds for step in result.steps),
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
    )


def _pictures(result: Result) -> tuple[list[tuple[str, str]], list[str]]:
    """Each picture's description and encoded SVG, and why any is absent."""
    try:
        require_matplotlib()
    except Error as lack:
        with contents_of(result).run() as run:
            run.note(f"The report has no pictures. {lack}")
            return [], run.trace.notes[-1:]
    from sqlmine.report.pictures import draw, kinds_of

    drawn, absent = [], []
    for name, kind in kinds_of(result).items():
        try:
            picture, _ = draw(result, kind, {})
            drawn.append((picture.description, b64encode(picture.to_bytes("svg")).decode()))
        except NothingToDraw as reason:
            absent += [f'The picture "{name}" is left out. {reason}'] * bool(len(result))
    return drawn, absent


def _table(result: Result, rows: int) -> tuple[list[str], list[str]]:
    """The headers, and as many of the first rows as fit, each as JSON."""
    contents, lines, size = contents_of(result), [], 0
    for row in contents.fetch(contents.select(limit=rows)):
        line = json.dumps(list(map(_cell, row)), ensure_ascii=False, separators=(",", ":"))
        line = line.replace("<", "\\u003c")  # so that no text can end the script element
        size += len(line.encode()) + 2
        if size > _TABLE_BYTES:
            break
        lines.append(line)
    return list(contents.columns), lines


def _cell(value: object) -> object:
    """Text, or a number. One that JavaScript cannot hold is its text in a list."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return _cut(display.cell(value), _CELL_LETTERS)
    if isinstance(value, float) and math.isfinite(value):
        return float(f"{value:.7g}") if abs(value) < 10_000 else value
    return value if isinstance(value, int) and abs(value) < 2**53 else [display.cell(value)]


def _setting(value: object) -> str:
    if isinstance(value, dict):
        return _cut(", ".join(f"{printable(k)} = {printable(v)}" for k, v in value.items()), 300)
    if isinstance(value, list | tuple):
        return _cut(", ".join(map(printable, value)), 300)
    return _cut(printable(value), 300)


def _steps(result: Result) -> Iterator[dict[str, Any]]:
    room = min(_STEP_LETTERS, _SQL_LETTERS // max(len(result.steps), 1))
    for step in result.steps:
        level = "" if step.level is None else f", level {step.level}"
        yield {
            "name": step.name.replace("_", " ") + level,
            "rows": step.rows or 0,
            "seconds": step.seconds,
            "sql": _cut(step.sql, room),
        }


def _cut(text: str, most: int) -> str:
    rest = len(text) - most
    return f"{text[:most]}... ({rest:,} more characters left out)" if rest > 0 else text


def _asset(name: str) -> str:
    return files("sqlmine.report").joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()
