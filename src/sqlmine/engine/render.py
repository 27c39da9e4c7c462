"""Templates to SQL text. Users' names and values enter SQL here and nowhere else."""

from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from sqlglot import exp
from sqlglot.dialects.dialect import Dialect

from sqlmine.engine.spark import text as spark_text
from sqlmine.text import printable
from sqlmine.wording import either, option

# Stands for a line break in users' text while fragments are nested, so that indenting a fragment
# cannot change that text. A lone surrogate never occurs in a string that an engine accepts.
_USERS_LINE_BREAK = "\ud800"
# Stands for NUL, which sqlglot would write as \0 and Spark then join with the digits after it.
_NUL = "\ud801"


class Renderer:
    def __init__(self, dialect: str) -> None:
        self._dialect = Dialect.get_or_raise(dialect)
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
        return self._verbatim(self._dialect.generate(exp.to_identifier(_bare(name), quoted=True)))

    def literal(self, value: str | int | float | bool | None) -> str:
        if isinstance(value, str):
            value = _bare(value).replace("\0", _NUL) if self._substitutes else _bare(value)
        return self._verbatim(self._dialect.generate(exp.convert(value)).replace(_NUL, r"\u0000"))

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


def _bare(text: str) -> str:
    """A subclass of `str`, such as Markup, must have no say in how it is quoted."""
    return str.__str__(text)


def _nest(fragment: object, levels: int = 1) -> str:
    return str(fragment).strip().replace("\n", "\n" + "    " * levels)
