"""The library's messages name keywords; the command line's must name options."""

import re
import shlex
from collections.abc import Iterable, Iterator

import click

from sqlmine.wording import Spelling

_PHRASES = {
    "pass the connection that has it as con=": "name the database that has it with --db",
    "open it as con=": "give it as --db",
    "basket= (--basket)": "--basket",
    "from_lists (--list)": "--list",
    "from_rows": "--basket and --item",
    "from_lists": "--list",
    "from_columns": "--columns",
    "from_flags": "--flags",
    "made by write": "made by -o or --into",
    "take it out of bins": "take it out of --bins",
    "bins can also map names to counts": "--bins COLUMN=N cuts one by name",
    "the columns and where": "the columns and --where",
    "only with by": "only with --by",
}
_SAID_OF_A_KEYWORD = re.compile(r" (must|names|is not a valid|is the) ")
_ADVICE = re.compile(r"\b(raise|lower|higher|relax) (\w+(, | or ))*$")


class Wording:
    def __init__(self, program: click.Command, typed: Iterable[object] = ()) -> None:
        """`typed` are the user's own words, such as a table's name, which stay as they are."""
        self._options = set(_options(program))
        own = sorted({str(word) for word in typed} - {""}, key=len, reverse=True)
        self._mention = re.compile(
            rf"(?<![\w/])(?P<phrase>{'|'.join(map(re.escape, _PHRASES))})(?!\w)"
            r"|limits=Limits\((?P<limit>\w+)=\.\.\.\)"
            r'|bins=\{"(?P<column>.*)": (?P<count>\d+)\}'
            r'|"[^"]*"'
            + "".join(rf"|(?<!\w){re.escape(word)}(?![\w=])" for word in own)
            + r"|(?<![\w/.-])(?P<word>\w+)(?P<equals>=(?P<truth>True|False)?|(?!\w|[./]\w))"
        )

    def in_options(self, message: str) -> str:
        return self._mention.sub(self._reworded, message)

    def _reworded(self, found: re.Match[str]) -> str:
        if found["phrase"]:
            return _PHRASES[found["phrase"]]
        if found["limit"]:
            return f"--limit {found['limit']}=N"
        if found["count"]:
            return "--bins " + shlex.quote(f"{found['column']}={found['count']}")
        if not found["word"]:
            return found[0]
        option = option_of("no_" * (found["truth"] == "False") + found["word"])
        before, after = found.string[: found.start()], found.string[found.end() :]
        if option not in self._options:
            return found[0]
        if found["equals"]:
            return option + " " * bool(not found["truth"] and re.match(r"""["'\w]""", after))
        return option if "_" in found["word"] or _is_keyword(before, after) else found[0]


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
            return " ".join(f"{name} {shlex.quote(f'{key}={given[key]}')}" for key in given)
        return name if given is True or given is ... else f"{name} {shlex.quote(str(given))}"

    return spell


def option_of(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def _options(command: click.Command) -> Iterator[str]:
    for parameter in command.params:
        yield from (*parameter.opts, *parameter.secondary_opts)
    if isinstance(command, click.Group):
        for each in command.commands.values():
            yield from _options(each)


def _is_keyword(before: str, after: str) -> bool:
    """Whether a plain word, such as "tolerance", is a message's subject or what it says to change."""
    if not before:
        return _SAID_OF_A_KEYWORD.match(after) is not None
    advice = _ADVICE.search(before)
    ends_an_entry = re.match(r"[.,;]| or |$", after)
    return advice is not None and (advice[2] is None or ends_an_entry is not None)
