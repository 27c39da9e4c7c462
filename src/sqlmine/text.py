"""Users' text, made safe to show."""

import re

# Control characters, line separators and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    r"""One line that a terminal or an SQL comment shows as it is: a line break becomes `\n`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))
