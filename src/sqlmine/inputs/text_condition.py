"""Which mentions of a column, in a condition on a text file, mean the text as it is written.

`code = '1.10'` does and `price > cost` does not, and one condition may hold both kinds.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, combinations, islice

from sqlmine.inputs.opened import folded

_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?\*/|'(?:[^']|'')*'|"(?:[^"]|"")*"|\w+|[<>=!]+|::|\|\||\S""", re.DOTALL
)
_MOST_READINGS = 256

# These match an outline of the condition: @ is the mention, and ' any text, quoted or in a column.
_EQUALS = r"(=|==|<>|!=|is (not )?distinct from)"
_ORDERS = r"(<|<=|>|>=|(not )?between)"
_EQUALS_TEXT = re.compile(rf"@ ({_EQUALS}|(not )?in [(\[]|when) '(?! ::)|' {_EQUALS} @(?! [-+*/%])")
_MADE_TEXT = re.compile(r"@ (\|\||(::|as) (varchar|text|string)\b)|\|\| @|concat \( ([^()]* )?@")
_ORDERED = re.compile(rf"@ {_ORDERS} |{_ORDERS} @(?! \[)|between \S+ and @")


@dataclass(frozen=True)
class Mention:
    column: str
    start: int
    end: int
    is_text: bool
    is_ordered: bool
    """Whether it is a side of `<` or the like, where text would put 10 before 9."""


class Condition:
    def __init__(self, where: str, types: Mapping[str, str]) -> None:
        """`types` has what each column holds."""
        self._where, self._types = where, types
        self._tokens = [
            token for token in _TOKEN.finditer(where) if not token[0].startswith(("--", "/*"))
        ]
        names = {folded(name): name for name in types}
        self._columns = [names.get(_name(token[0])) for token in self._tokens]
        self._outline = list(map(self._outlined, self._tokens, self._columns))
        self._mentions = [self._mention(at, name) for at, name in enumerate(self._columns) if name]

    def ordered_texts(self) -> set[str]:
        """The columns of text that are ranked against another column."""
        return {
            name
            for at, operator in enumerate(self._outline[1:-1], 1)
            if re.fullmatch(_ORDERS, operator) and self._columns[at - 1] and self._columns[at + 1]
            for name in (self._columns[at - 1], self._columns[at + 1])
            if name and self._types[name] == "string"
        }

    def readings(self) -> Iterator[list[Mention]]:
        """The mentions to read as text: the sure ones, then ever more, as `length(code)` needs."""
        typed = [each for each in self._mentions if self._types[each.column] != "string"]
        sure = [each for each in typed if each.is_text]
        unsure = [each for each in typed if not (each.is_text or each.is_ordered)]
        fewer = chain.from_iterable(combinations(unsure, size) for size in range(len(unsure)))
        for more in chain(islice(fewer, _MOST_READINGS), [unsure]):
            yield [*sure, *more]

    def renamed(self, mentions: Collection[Mention], names: Mapping[str, str]) -> str:
        """The condition with these mentions replaced by the names for their columns."""
        where = self._where
        for each in sorted(mentions, key=lambda each: each.start, reverse=True):
            where = where[: each.start] + names[each.column] + where[each.end :]
        return where

    def _outlined(self, token: re.Match[str], column: str | None) -> str:
        if token[0].startswith("'") or (column and self._types[column] == "string"):
            return "'"
        return "name" if token[0].startswith('"') else token[0].lower().replace("@", "abs")

    def _mention(self, at: int, column: str) -> Mention:
        outline = " ".join([*self._outline[:at], "@", *self._outline[at + 1 :]])
        is_number = self._types[column] in ("bigint", "double")
        is_operand = re.search(r"[-+*/%] @", outline)
        is_text = _MADE_TEXT.search(outline) or (
            is_number and not is_operand and _EQUALS_TEXT.search(outline)
        )
        is_ordered = _ORDERED.search(outline)
        return Mention(column, *self._tokens[at].span(), bool(is_text), bool(is_ordered))


def _name(token: str) -> str:
    """The column that a token could name."""
    if token.startswith('"'):
        return folded(token[1:-1].replace('""', '"'))
    return folded(token) if token.isidentifier() else ""
