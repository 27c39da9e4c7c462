"""Users' names as labels of a size that a picture has room for."""

import unicodedata
from collections.abc import Sequence

from sqlmine import display

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


def label(value: object, width: int = 44, lines: int = 1) -> str:
    """Text on so many lines. What is too long loses its middle, as names often differ at the end."""
    text = display.cell(value)
    wrapped: list[str] = []
    while _width(text) > width and len(wrapped) < lines - 1:
        head = _start(text, width)
        gap = head.rfind(", ") + 1 or head.rfind(" ")
        head = head[:gap] if gap > len(head) // 3 else head
        wrapped.append(head)
        text = text[len(head) :].lstrip()
    if _width(text) > width:
        text = _start(text, width * 3 // 5) + _ELLIPSIS + _start(text[::-1], width // 3)[::-1]
    return "\n".join([*wrapped, text])


def itemset(items: Sequence[object], segment: Sequence[object] = (), width: int = 52) -> str:
    """Up to two lines, in which every item gets its part."""
    room = max(14, 2 * (width - 4) // max(len(items), 1))
    text = ", ".join(label(item, room) for item in items)
    return label(f"{segment_name(segment)}: {text}" if segment else text, width, lines=2)


def segment_name(segment: Sequence[object]) -> str:
    return label(" / ".join(map(display.cell, segment)), 20)


def _start(text: str, width: int) -> str:
    text = text[:width]
    while _width(text) > width:
        text = text[:-1]
    return text


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
