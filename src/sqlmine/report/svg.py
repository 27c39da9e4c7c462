"""What matplotlib's SVG lacks: tooltips, and a form that can stand inside a page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sqlmine.report.sentences import cut

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_HREF = f"{{{_XLINK}}}href"
_TIP_LETTERS = 400
MARK = "#mark-"
"""How the link of a mark starts while it is drawn; its place among the marks follows."""

ElementTree.register_namespace("xlink", _XLINK)


@dataclass(frozen=True)
class Mark:
    """A dot, bar or cell that stands for a row of the result."""

    tip: str
    number: int


def as_file(drawn: bytes, marks: Sequence[Mark]) -> bytes:
    root = _parsed(drawn)
    for element, _ in _with_tips(root, marks):
        element.tag = "g"
    root.set("xmlns", _SVG)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def inline(drawn: bytes, marks: Sequence[Mark], link: Callable[[int], str | None]) -> str:
    """`link` gives the address of a row, if the page has that row."""
    root = _parsed(drawn)
    for element, mark in _with_tips(root, marks):
        if address := link(mark.number):
            element.attrib.update(href=address, tabindex="-1")  # the table serves the keyboard
    for group in root.iter("g"):
        group.attrib.pop("id", None)  # every picture has the same ones
    return ElementTree.tostring(root, "unicode")


def _parsed(drawn: bytes) -> Element:
    # XML has no place for these two, which are no letters.
    text = drawn.decode().replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    root = ElementTree.fromstring(text)
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        element.tail = None
        if len(element):
            element.text = None
    for metadata in root.findall("metadata"):
        root.remove(metadata)
    return root


def _with_tips(root: Element, marks: Sequence[Mark]) -> Iterator[tuple[Element, Mark]]:
    for element in list(root.iter("a")):
        if (address := element.get(_HREF, "")).startswith(MARK):
            mark = marks[int(address.removeprefix(MARK))]
            element.attrib = {"pointer-events": "all"}  # also where it is not filled
            title = Element("title")
            title.text = cut(mark.tip, _TIP_LETTERS).replace("\ufffe", "").replace("\uffff", "")
            element.insert(0, title)
            yield element, mark
