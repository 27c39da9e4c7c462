"""The lines of text files, each as its tidied fields."""

import re
from collections.abc import Sequence

from sqlmine.engine import Run, Subquery
from sqlmine.sources.text.file import TextFile
from sqlmine.sources.text.header import SEPARATORS, likelier_separator

OTHER_SEPARATORS = SEPARATORS + " "
UNDIVIDED = "\n"
"""A separator that no line holds."""

_RARE_SPACES = r"\r\xa0\x{1680}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}\x{feff}"


def other_separator(lines: list[str], sep: str) -> str | None:
    """The one that these lines seem to have in place of `sep`."""
    # A lone number is a basket whatever the separator, and a file may be mostly those.
    telling = [line for line in lines if not line.strip().isdecimal()]
    return likelier_separator(telling, sep, OTHER_SEPARATORS)


def table_separator(lines: list[str], sep: str) -> str | None:
    """Another one that every line holds equally often, as in a table whose cells may hold `sep`."""
    filled = [line for line in lines if line.strip()]

    def is_regular(mark: str) -> bool:
        return len({line.count(mark) for line in filled}) == 1 and mark in filled[0]

    if len(filled) < 3 or is_regular(sep):
        return None
    return next(filter(is_regular, SEPARATORS.replace(sep, "").replace(",", "")), None)


def split_lines(
    run: Run, files: Sequence[TextFile], sep: str, skip: int, *, placed: bool = False
) -> Subquery:
    """A `line` has line breaks between its fields, some of which may be empty. Blank lines are
    left out. With `placed`, `place` is the number of the line, from 1 after `skip`."""
    divider = {"\n": r"\n", "\t": r"\t", " ": " "}.get(sep, re.escape(sep))
    usual = "".join(each for each in (" ", r"\t") if each != divider)
    space = f"[{usual}{_RARE_SPACES}]"
    return run.subquery(
        "text_lines",
        files=[file.reading() for file in files],
        skip=skip,
        sep=sep,
        placed=placed,
        divider=divider,
        untidy=f'"|(^|{divider}){space}|{space}({divider}|$)',
    )
