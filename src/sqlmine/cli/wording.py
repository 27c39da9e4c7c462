"""How the command line spells the options that the library's messages name."""

import re
import shlex
from collections.abc import Iterator

import click

from sqlmine.wording import Spelling

_RENAMED = {"con": "--db", "table": "--into", "limits": "--limit"}


def spelling(program: click.Command) -> Spelling:
    """A keyword that has no option, such as a name in `minimums`, stays as it is."""
    known = set(_options(program))

    def spell(keyword: str, value: tuple[object, ...]) -> str:
        name = _RENAMED.get(keyword, option_of(keyword))
        if name not in known:
            return keyword
        given = value[0] if value else True
        if given is False:
            return option_of(f"no_{keyword}")
        if isinstance(given, dict):
            return " ".join(f"{name} {shell_word(f'{key}={given[key]}')}" for key in given)
        return name if given is True or given is ... else f"{name} {shell_word(str(given))}"

    return spell


def option_of(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def shell_word(text: str) -> str:
    """SQL is full of single quotes, which read better inside double ones."""
    text = r"\t" if text == "\t" else text  # as --sep takes a tab
    return f'"{text}"' if "'" in text and not re.search(r'["$`\\!]', text) else shlex.quote(text)


def _options(command: click.Command) -> Iterator[str]:
    for parameter in command.params:
        yield from (*parameter.opts, *parameter.secondary_opts)
    if isinstance(command, click.Group):
        for each in command.commands.values():
            yield from _options(each)
