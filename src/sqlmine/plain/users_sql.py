"""The user's own SQL, a condition or a query, on its way to another dialect."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from sqlmine.errors import Error
from sqlmine.plain.dialects import Dialect
from sqlmine.sources.file_names import looks_like_path

_INSIDE_A_JINJA_TAG = re.compile(r"(?<=\{)(?=[{%#])")
_AS_GLOB = {"%": "*", "_": "?", "*": "[*]", "?": "[?]", "[": "[[]"}
_ADVICE = "put it in a view, and mine that"


@dataclass(frozen=True)
class UsersSql:
    label: str
    text: str
    dialect: str
    tree: exp.Expr
    """In brackets, since a column such as `load` would otherwise start a statement."""

    @classmethod
    def parse(cls, label: str, text: str, dialect: str) -> "UsersSql":
        try:
            return cls(label, text, dialect, sqlglot.parse_one(f"({text}\n)", dialect))
        except SqlglotError:
            raise Error(f"Plain SQL cannot parse {label} as {dialect} SQL; {_ADVICE}.") from None

    def tables(self) -> set[str]:
        return {table.name.casefold() for table in self.tree.find_all(exp.Table)}

    def written_for(self, target: Dialect, edit: Callable[[exp.Expr], object] = id) -> str:
        """As the user wrote it, unless it has to change. `edit` changes a copy of the tree."""
        tree = self.tree.copy()
        edit(tree)
        is_foreign = target.name != self.dialect
        if not is_foreign and tree == self.tree and not _INSIDE_A_JINJA_TAG.search(self.text):
            last_word = sqlglot.tokenize(self.text, self.dialect)[-1]
            return self.text[: last_word.end + 1].strip()  # a comment would swallow a bracket
        if is_foreign:
            self._adapt(tree, target)
        _split_jinja_tags(tree)
        try:
            return target.write(tree.this, original=self.text, pretty=isinstance(tree, exp.Query))
        except SqlglotError as failure:
            raise self._untranslatable(target, str(failure).splitlines()[0]) from None

    def _adapt(self, tree: exp.Expr, target: Dialect) -> None:
        """Mend or refuse what sqlglot would pass on with another meaning."""
        for table in tree.find_all(exp.Table):
            if not isinstance(table.this, exp.Identifier) or looks_like_path(table.name):
                raise self._untranslatable(target, "it reads a file or a table function")
        if tree.find(exp.Bracket):
            raise self._untranslatable(target, "databases count subscripts differently")
        for name in list(tree.find_all(exp.Identifier)):
            if not name.quoted and name.name.islower():
                name.replace(target.identifier(name.name))
        for like in list(tree.find_all(exp.Like)) if target.name == "sqlite" else ():
            if not like.expression.is_string or isinstance(like.parent, exp.Escape):
                raise self._untranslatable(target, "its LIKE ignores letter case")
            pattern = exp.Literal.string(like.expression.name.translate(str.maketrans(_AS_GLOB)))
            glob = exp.Glob(this=like.this, expression=pattern)
            like.replace(exp.not_(glob, copy=False) if like.args.get("negate") else glob)

    def _untranslatable(self, target: Dialect, cause: str) -> Error:
        return Error(f"Cannot translate {self.label} to {target.name} ({cause}); {_ADVICE}.")


def indented(sql: str, dialect: str) -> str:
    """One level deeper, but for the line breaks inside strings and names."""
    quoted = [range(token.start, token.end) for token in sqlglot.tokenize(sql, dialect)]
    return re.sub("\n", lambda at: "\n" + "    " * all(at.start() not in q for q in quoted), sql)


def _split_jinja_tags(tree: exp.Expr) -> None:
    """dbt would take `{{` in a string for its own, so such a string is written in pieces."""
    for literal in list(tree.find_all(exp.Literal)):
        pieces: list[exp.Expr] = [*map(exp.Literal.string, _INSIDE_A_JINJA_TAG.split(literal.name))]
        if len(pieces) > 1:
            literal.replace(exp.paren(reduce(lambda a, b: exp.DPipe(this=a, expression=b), pieces)))
