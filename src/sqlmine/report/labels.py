"""Users' names as labels of a size that a picture has room for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sqlmine.results import display
from sqlmine.results.display import text_width

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


def label(value: object, width: int = 44, lines: int = 1) -> str:
    """Text on so many lines. What is too long loses its middle, as names often differ at the end."""
    text = display.cell(value)
    wrapped: list[str] = []
    while text_width(text) > width and len(wrapped) < lines - 1:
        head = _start(text, width)
        gap = head.rfind(", ") + 1 or head.rfind(" ")
        head = head[:gap] if gap > len(head) // 3 else head
        wrapped.append(head)
        text = text[len(head) :].lstrip()
    if text_width(text) > width:
        text = _start(text, width * 3 // 5) + _ELLIPSIS + _start(text[::-1], width // 3)[::-1]
    return "\n".join([*wrapped, text])


def apart(values: Iterable[object], width: int) -> dict[str, str]:
    """A label for each value's text. Names that would be cut alike keep the part that differs."""
    alike = defaultdict(list)
    for text in dict.fromkeys(map(display.cell, values)):
        alike[label(text, width)].append(text)
    labels = {
        text: short if len(texts) == 1 else _at_difference(text, texts, width)
        for short, texts in alike.items()
        for text in texts
    }
    return dict(zip(labels, _numbered(labels.values()), strict=True))


def itemsets(
    rows: Sequence[tuple[Sequence[object], Sequence[object]]], width: int = 52
) -> list[str]:
    """For each (items, segment), up to three lines, in which every item gets its part."""
    rooms = [max(14, 2 * (width - 6) // max(len(items), 1)) for items, _ in rows]
    names = {room: apart((item for items, _ in rows for item in items), room) for room in {*rooms}}
    places = apart((segment_text(segment) for _, segment in rows), 20)
    texts = []
    for (items, segment), room in zip(rows, rooms, strict=True):
        text = ", ".join(names[room][display.cell(item)] for item in items)
        texts.append(f"{places[segment_text(segment)]}: {text}" if segment else text)
    return _numbered(label(text, width, lines=3) for text in texts)


def segment_text(segment: Sequence[object]) -> str:
    return " / ".join(map(display.cell, segment))


def _at_difference(text: str, others: Sequence[str], width: int) -> str:
    """The start of `text`, and then the word at which it parts from the most similar other."""
    shared = max(_shared_start(text, other) for other in others if other != text)
    word = max(text.rfind(" ", 0, shared) + 1, shared - width // 4)
    head = _start(text[:word], width // 3)
    text = head + _ELLIPSIS * (len(head) < word) + text[word:]
    return text if text_width(text) <= width else _start(text, width - 1) + _ELLIPSIS


def _shared_start(text: str, other: str) -> int:
    pairs = enumerate(zip(text, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(text), len(other)))


def _numbered(labels: Iterable[str]) -> list[str]:
    """The last resort, so that no two things have one label."""
    seen: Counter[str] = Counter()
    numbered = []
    for text in labels:
        seen[text] += 1
        numbered.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
    return numbered


def _start(text: str, width: int) -> str:
    text = text[:width]
    while text_width(text) > width:
        text = text[:-1]
    return text
