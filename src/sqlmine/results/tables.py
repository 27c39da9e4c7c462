"""Cells laid out as a table: for a terminal, which it fits, or for a notebook."""

import html
import re
import shutil
from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from sqlmine.errors import plural
from sqlmine.results.display import Percent, Rows, cell, fit_for_stdout, text_width

_GAP = "  "
_NARROWEST_TEXT = 12


def text_table(headers: Sequence[str], rows: Rows) -> str:
    """Long text is wrapped. Only if that is not enough are the last columns left out."""
    numeric = [all(_is_number(row[at]) for row in rows) for at in range(len(headers))]
    cells = [[fit_for_stdout(cell(value)) for value in row] for row in (headers, *rows)]
    widths = _fitted([max(map(text_width, column)) for column in zip(*cells, strict=True)], numeric)
    cells.insert(1, ["-" * width for width in widths])
    lines = [
        _GAP.join(map(_pad, line, widths, numeric)).rstrip()
        for row in cells
        for line in zip_longest(*map(wrapped, row, widths), fillvalue="")
    ]
    if left_out := len(headers) - len(widths):
        lines.append(f"... and {plural(left_out, 'more column')}")
    return "\n".join(lines)


def html_table(headers: Sequence[str], rows: Rows, caption: str) -> str:
    def row_of(tag: str, values: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell(v))}</{tag}>" for v in values) + "</tr>"

    body = "".join(row_of("td", row) for row in rows)
    return (
        f"<table><caption>{html.escape(caption)}</caption>"
        f"<thead>{row_of('th', headers)}</thead><tbody>{body}</tbody></table>"
    )


def terminal_width() -> int:
    """Output that goes to a file or a pipe has no edge, unless COLUMNS gives it one."""
    return shutil.get_terminal_size((0, 0)).columns or 10**9


def wrapped(text: str, width: int) -> list[str]:
    """Broken after a comma where there is one, else at a space. Later lines are indented."""
    lines = []
    while text_width(text) > width:
        end = next(at for at in range(len(text) + 1) if text_width(text[: at + 1]) > width)
        breaks = [re.search(rf"^.*\S{mark}(?= )", text[: end + 1]) for mark in (",", "")]
        end = next((found.end() for found in breaks if found), max(end, 2))
        lines.append(text[:end])
        text = " " + text[end:].lstrip()
    return [*lines, text]


def _fitted(widths: list[int], numeric: list[bool]) -> list[int]:
    """The widths of the columns that fit, with the widest text narrowed first."""
    room = terminal_width() - len(_GAP) * (len(widths) - 1)
    for most in range(min(max(widths), max(room, _NARROWEST_TEXT)), _NARROWEST_TEXT - 1, -1):
        narrowed = [
            w if is_number else min(w, most) for w, is_number in zip(widths, numeric, strict=False)
        ]
        if sum(narrowed) <= room:
            return narrowed
    return widths if sum(widths) <= room or len(widths) == 1 else _fitted(widths[:-1], numeric)


def _is_number(value: object) -> bool:
    return value is None or isinstance(value, int | float | Decimal | Percent)


def _pad(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - text_width(text))
    return padding + text if to_the_right else text + padding
