"""Templates to SQL text. Users' names and values enter SQL here and nowhere else."""

from contextlib import suppress
from functools import cache
from importlib.resources import files
from math import isfinite
from typing import Any

import jinja2

from sqlmine.engine.spark import text as spark_text
from sqlmine.text import printable
from sqlmine.wording import either, option

# Stands for a line break in users' text while fragments are nested, so that indenting a fragment
# cannot change that text. A lone surrogate never occurs in a string that an engine accepts.
_USERS_LINE_BREAK = "\ud800"
# Always four digits: after a shorter escape such as \0, Spark would take digits of the text too.
_SPARK_ESCAPES = str.maketrans(
    {chr(code): rf"\u{code:04X}" for code in range(32)}
    | {"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
)


class Renderer:
    def __init__(self, dialect: str) -> None:
        self._dialect = dialect
        self._substitutes = dialect == "spark"
        root = str(files("sqlmine.sql"))
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader([f"{root}/engine/{dialect}", root]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_compiled_templates(dialect),
        )
        self._templates.filters.update(
            identifier=self.identifier,
            literal=self.literal,
            verbatim=self._verbatim,
            comment=self._comment,
            nest=_nest,
        )
        self._templates.globals.update(option=option, either=either)
        self._templates.globals["db"] = self._templates.get_template("macros.sql").module

    def fragment(self, template: str, /, **context: Any) -> str:
        """SQL to be placed in another template."""
        return self._templates.get_template(f"{template}.sql").render(context).strip()

    def statement(self, template: str, /, **context: Any) -> str:
        """SQL that is ready to run."""
        return finish(self.fragment(template, **context))

    def identifier(self, name: str) -> str:
        return self._verbatim(_between('"' if self._dialect == "duckdb" else "`", name))

    def literal(self, value: str | int | float | bool | None) -> str:
        if isinstance(value, str):
            is_duckdb = self._dialect == "duckdb"
            return self._verbatim(_between("'", value) if is_duckdb else _spark_string(value))
        if text := _plain_literal(value):
            return text
        from sqlglot import exp

        return self._verbatim(exp.convert(value).sql(self._dialect))

    def _verbatim(self, text: str) -> str:
        if self._substitutes:
            text = spark_text.unsubstituted(text)
        return text.replace("\n", _USERS_LINE_BREAK)

    def _comment(self, text: str) -> str:
        text = printable(text)
        return spark_text.plain_comment(text) if self._substitutes else text


@cache
def renderer(dialect: str) -> Renderer:
    return Renderer(dialect)


class _OptionalCache(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _compiled_templates(dialect: str) -> jinja2.BytecodeCache | None:
    """Compiling takes longer than a small run, so Jinja keeps its work in the user's temp folder."""
    with suppress(OSError, RuntimeError):
        # One for each dialect, since a constant's literal is spelt while compiling.
        return _OptionalCache(pattern=f"sqlmine-{dialect}-%s.cache")
    return None


def finish(fragment: str) -> str:
    return fragment.replace(_USERS_LINE_BREAK, "\n")


def _plain_literal(value: object) -> str | None:
    """As sqlglot writes it. Loading sqlglot for this would slow a small run by a fifth."""
    if value is None or isinstance(value, bool):
        return {None: "NULL", True: "TRUE", False: "FALSE"}[value]
    is_plain = isinstance(value, int) or (isinstance(value, float) and isfinite(value))
    return str(value) if is_plain else None


def _between(quote: str, text: str) -> str:
    """The doubled quote is the only escape. A subclass of `str` must have no say in it."""
    return quote + str.replace(text, quote, quote * 2) + quote


def _spark_string(text: str) -> str:
    return "'" + str.translate(text, _SPARK_ESCAPES) + "'"


def _nest(fragment: object, levels: int = 1) -> str:
    return str(fragment).strip().replace("\n", "\n" + "    " * levels)
