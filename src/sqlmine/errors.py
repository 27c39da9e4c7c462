"""The errors that sqlmine raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class Error(Exception):
    """Anything that went wrong. The message says what, where, and what to do."""


class LimitError(Error):
    """A run would pass one of its stated `Limits`."""


def suggestion(wanted: str, known: Iterable[str], noun: str) -> str:
    """A sentence that offers the closest known name, or else lists the first few."""
    names = {name.casefold(): name for name in known}
    if closest := get_close_matches(wanted.casefold(), names, n=1):
        return f'Did you mean "{names[closest[0]]}"?'
    if not names:
        return f"There are no {noun}."
    return f"The {noun} are {quoted_list(names.values(), most=12)}."


def quoted_list(values: Iterable[object], most: int = 5) -> str:
    quoted = [f'"{value}"' for value in values]
    rest = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
