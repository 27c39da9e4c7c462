"""The databases that plain SQL is written for. sqlglot translates what they spell differently."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import sqlglot
from sqlglot import exp

from sqlmine.errors import Error, suggestion

_RESERVED_AND_UNLISTED = frozenset(["nothing", "raise", "transaction"])  # in SQLite


class _Typed(Protocol):
    @property
    def is_text(self) -> bool | None: ...


@dataclass(frozen=True)
class Dialect:
    name: str
    collation: str | None = None
    """The one that compares text byte for byte."""
    has_nan: bool = False
    join: str = "join"
    """PostgreSQL and SQLite misjudge the sizes of CTEs, and need a join that leaves them no choice."""
    longest: int = 8
    """The most levels. An engine that expands each use of a CTE has ten times the work for each."""

    @property
    def double(self) -> str:
        return self._type("double")

    @property
    def wide(self) -> str | None:
        """A type for whole numbers beyond 64 bits. SQLite has none."""
        return None if self.name == "sqlite" else self._type("decimal(38, 0)")

    def nulls(self, place: str) -> str:
        """The words, if any, that put NULLs "first" or "last" in an ascending order."""
        ordered = exp.Ordered(this=exp.column("x"), nulls_first=place == "first")
        words = ordered.sql(self.name).lower()
        # Where there are no such words, the database's own order stays.
        return words[1:] if words.startswith("x") else ""

    def compares_exactly(self, columns: Iterable[_Typed]) -> bool:
        """SQLite and PostgreSQL can be given a collation for a column of unknown type."""
        kinds = {column.is_text for column in columns} - {False}
        if self.name in ("sqlite", "postgres"):
            return True
        return not kinds or (kinds == {True} and self.collation is not None)

    def identifier(self, name: str) -> exp.Identifier:
        """A name in lower case stands for what it would without quotes; any other is exact."""
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            return exp.to_identifier(name, quoted=True)
        identifier = exp.to_identifier(name)
        if name in _keywords():
            sqlglot.Dialect.get_or_raise(self.name).normalize_identifier(identifier)
            identifier.set("quoted", True)
        return identifier

    def write(self, tree: exp.Expr, *, original: str = "", pretty: bool = False) -> str:
        """The tree as SQL, with sqlglot's capitals in lower case unless `original` has them."""
        sql = tree.sql(
            self.name, pretty=pretty, comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE
        )
        users_words = set(re.findall(r"\w+", original))
        for token in reversed(sqlglot.tokenize(sql, self.name)):
            text = sql[token.start : token.end + 1]
            if re.fullmatch(r"[A-Z][A-Z0-9_ ]*", text) and text not in users_words:
                text = text.lower()
            elif self.name == "sqlite" and text.startswith('"'):
                # In double quotes, a name that SQLite does not know would be read as a string.
                text = "`" + token.text.replace("`", "``") + "`"
            sql = sql[: token.start] + text + sql[token.end + 1 :]
        return sql

    def _type(self, name: str) -> str:
        cast = self.write(sqlglot.parse_one(f"cast(x as {name})", "duckdb"))
        return cast.removeprefix("cast(x as ").removesuffix(")")


TESTED = (
    Dialect("duckdb", '"binary"', has_nan=True),
    Dialect("postgres", '"C"', has_nan=True, join="full join"),
    Dialect("spark", "utf8_binary", has_nan=True, longest=4),
    Dialect("sqlite", "binary", join="cross join", longest=5),
)
UNTESTED = (
    Dialect("athena"),
    Dialect("bigquery"),
    Dialect("clickhouse"),
    Dialect("databricks", has_nan=True, longest=4),
    Dialect("mysql"),
    Dialect("redshift"),
    Dialect("snowflake", has_nan=True),
    Dialect("trino"),
)


def dialect_named(name: object) -> Dialect:
    known = {dialect.name: dialect for dialect in (*TESTED, *UNTESTED)}
    if not isinstance(name, str) or name not in known:
        raise Error(f'No dialect "{name}". {suggestion(str(name), known, "dialects")}')
    return known[name]


@cache
def _keywords() -> frozenset[str]:
    """sqlglot lists the reserved words of only some dialects, so a word of any gets quotes."""
    dialects = [sqlglot.Dialect.get_or_raise(each.name) for each in (*TESTED, *UNTESTED)]
    return _RESERVED_AND_UNLISTED | frozenset(
        word
        for each in dialects
        for phrase in (*each.generator_class.RESERVED_KEYWORDS, *each.tokenizer_class.KEYWORDS)
        for word in phrase.lower().split()
    )
