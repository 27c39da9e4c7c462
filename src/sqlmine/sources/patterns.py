"""What numbers and dates look like as text. A column takes the first pattern that all of it fits."""


def _whole(more_digits: str) -> str:
    """A leading zero marks a code, not an amount."""
    return rf"(0|[1-9][0-9]{more_digits})"


def _decimal(more_digits: str) -> str:
    return rf"({_whole(more_digits)}(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?"


_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_TIMES = {"date": _DATE, "timestamp": _DATE + r"([ T][0-9]{2}:[0-9]{2}(:[0-9.]+)?)?"}

KINDS = {
    "whole": "[+-]?" + _whole("*"),
    "number": f"(?i)[+-]?({_decimal('*')}|nan|inf(inity)?)",
    "date": _DATE,
    "timestamp": _TIMES["timestamp"] + r"(Z|\+00(:00)?)?",
}
"""For choosing columns and bins, where a number may have any size."""

TYPES = {
    "bigint": "[+-]?" + _whole("{0,17}"),
    "double": "[+-]?" + _decimal("{0,14}"),
    **_TIMES,
    "boolean": "(?i)true|false",
}
"""For `where`: the SQL types, with no more whole digits than each holds exactly."""

NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
TIME_OF_A_DAY = r"[0-9]{4}[-/][0-9]+[-/][0-9]+[ T][0-9][0-9:.+Z -]*"

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = "[0-9]{1,2}"
_BEFORE_THE_LAST_PART = (
    f"[0-9]{{1,4}}[-/.]{_DAY}[-/.]|{_DAY}[-/. ]+{_MONTH}[-/., ]+|{_MONTH}[. ]+{_DAY},? "
)
LOOSE_DATE = f"(?i)({_BEFORE_THE_LAST_PART})[0-9]{{1,4}}([ T,].*)?"
"""A date in any order, perhaps with a time: `31/1/2026 9:00`, `31-Jan-26`, `Jan 31, 2026`."""
FLAG = r"(?i)true|false|yes|no|[tfynx]|[0-9]+"
FIGURE = rf"(?i)([-+.,( $€£¥]*|{_MONTH}[-/. ]+)[0-9].*"
"""Text that a reader would put in order by its value: `5%`, `1,5`, `9:00`, `Jan 5`."""
