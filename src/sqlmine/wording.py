"""Naming an option in a message: as a keyword, or as the command line spells it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Spelling = Callable[[str, tuple[object, ...]], str]


def _as_keyword(name: str, value: tuple[object, ...]) -> str:
    if not value:
        return name
    (given,) = value
    if isinstance(given, str | dict):
        return f"{name}={json.dumps(given, ensure_ascii=False)}"
    return f"{name}={'' if given is ... else given}"


_spelling: ContextVar[Spelling | None] = ContextVar("spelling", default=None)


def option(name: str, *value: object) -> str:
    """An option's name, or its name with a value. `...` stands for a value of the user's choice.

    >>> option("min_support"), option("header", False), option("con", ...)
    ('min_support', 'header=False', 'con=')
    """
    return (_spelling.get() or _as_keyword)(name, value)


def either(python: str, command_line: str) -> str:
    """For advice that differs by more than an option's spelling."""
    return python if _spelling.get() is None else command_line


@contextmanager
def spelt(spelling: Spelling) -> Iterator[None]:
    token = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(token)


def limit_setting(name: str) -> str:
    """How to set one of the `Limits`."""
    return either(f"limits=Limits({name}=...)", f"--limit {name}=N")
