"""A call as the user typed it, for the header of a script."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from numbers import Number
from os import PathLike, fspath
from typing import Any

_MOST_VALUES = 10


def call_text(function: Callable[..., Any], values: Sequence[Any], named: Mapping[str, Any]) -> str:
    """A method of an object starts with its dot. The connection is left out."""
    name, first = function.__qualname__, function.__code__.co_varnames[0]
    if first == "self":
        name = f".{function.__name__}"
    placed = list(zip(function.__code__.co_varnames, values, strict=False))
    words = [_argument(*each) for each in placed[first in ("self", "cls") :]]
    words += [f"{key}={_argument(key, value)}" for key, value in named.items() if key != "con"]
    return f"{name}({', '.join(words)})"


def _argument(name: str, value: object) -> str:
    """A list that is the source is the data itself, which no script holds."""
    return "<list>" if name == "source" and isinstance(value, list | tuple) else shown(value)


def without_token(text: str) -> str:
    """The query string of a URL is often a secret."""
    return re.sub(r"(?s)^(\w+://[^?]*\?).*", r"\1...", text)


def shown(value: object) -> str:
    if isinstance(value, str | PathLike):
        return repr(without_token(fspath(value)))
    if isinstance(value, list | tuple | set | frozenset):
        members = list(map(shown, value))
        members = members if isinstance(value, Sequence) else sorted(members)
        return f"[{', '.join(members[:_MOST_VALUES])}{', ...' * (len(members) > _MOST_VALUES)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(key)}: {shown(value[key])}" for key in value) + "}"
    is_ours = is_dataclass(value) and type(value).__module__.startswith("sqlmine.")
    is_plain = value is None or isinstance(value, Number)
    return repr(value) if is_ours or is_plain else f"<{type(value).__name__}>"
