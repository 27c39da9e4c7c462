"""The lines of text files, each as its tidied fields."""

import re
from collections.abc import Sequence

from sqlmine.engine import Run, Subquery
from sqlmine.sources.text.file import TextFile
from sqlmine.sources.text.header import SEPARATORS, likelier_separator

OTHER_SEPARATORS = SEPARATORS + " "
UNDIVIDED = "\n"
"""A separator that no line holds."""

_SPACES = " \t\r\xa0\u1680\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))


def other_separator(lines: list[str], sep: str) -> str | None:
    """The one that these lines seem to have in place of `sep`."""
    # A lone number is a basket whatever the separator, and a file may be mostly those.
    telling = [line for line in lines if not line.strip().isdecimal()]
    return likelier_separator(telling, sep, OTHER_SEPARATORS)


def split_lines(
    run: Run, files: Sequence[TextFile], sep: str, skip: int, *, placed: bool = False
) -> Subquery:
    """A `line` has line breaks between its fields, some of which may be empty. Blank lines are
    left out. With `placed`, `place` is the number of the line, from 1 after `skip`."""
    divider = {"\n": r"\n", "\t": r"\t"}.get(sep, re.escape(sep))
    space = "[" + "".join(rf"\x{{{ord(each):x}}}" for each in _SPACES if each != sep) + "]"
    return run.subquery(
        "text_lines",
        files=[file.reading() for file in files],
        skip=skip,
        sep=sep,
        placed=placed,
        divider=divider,
        untidy=f'"|(^|{divider}){space}|{space}({divider}|$)',
    )
