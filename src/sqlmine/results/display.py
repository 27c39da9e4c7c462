"""Rows as a table for people: in a terminal, or in a notebook."""

import html
import re
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from sqlmine.text import printable

Rows = Sequence[Sequence[Any]]

_RANGE = re.compile(r"([^,]*=)?\[[-\d][^,]*, [-\d][^,]*\)")
"""A bin's label, whose brackets already show that its comma parts no members."""


def text_table(headers: Sequence[str], rows: Rows) -> str:
    numeric = [all(_is_number(row[at]) for row in rows) for at in range(len(headers))]
    cells = [[fit_for_stdout(cell(value)) for value in row] for row in (headers, *rows)]
    widths = [max(map(text_width, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(_pad, row, widths, numeric)).rstrip() for row in cells)


def fit_for_stdout(text: str) -> str:
    """Text that `print` can encode, as it cannot ∈ on a redirected stream in Windows."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sign, word in (("\N{ELEMENT OF}", "in"), ("\N{MULTIPLICATION SIGN}", "x")):
        if sign in text and not sign.encode(encoding, "ignore"):
            text = text.replace(sign, word)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def html_table(headers: Sequence[str], rows: Rows, caption: str) -> str:
    def row_of(tag: str, values: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell(v))}</{tag}>" for v in values) + "</tr>"

    body = "".join(row_of("td", row) for row in rows)
    return (
        f"<table><caption>{html.escape(caption)}</caption>"
        f"<thead>{row_of('th', headers)}</thead><tbody>{body}</tbody></table>"
    )


def cell(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.4g}"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, list):
        return "{" + ", ".join(map(_member, value)) + "}"
    if isinstance(value, Mapping):
        return " \N{MULTIPLICATION SIGN} ".join(
            f"{cell(name)} \N{ELEMENT OF} {cell(values)}" for name, values in value.items()
        )
    return printable(value)


def text_width(text: str) -> int:
    """In columns: two for a wide letter, and none for a combining accent."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
        if not unicodedata.combining(letter)
    )


def _member(value: object) -> str:
    text = printable(value)
    looks_like_two = ", " in text and not _RANGE.fullmatch(text)
    return f'"{text}"' if looks_like_two or text != text.strip() or not text else text


def _is_number(value: object) -> bool:
    return value is None or isinstance(value, int | float | Decimal)


def _pad(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - text_width(text))
    return padding + text if to_the_right else text + padding
