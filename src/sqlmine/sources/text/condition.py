"""Where a condition on a text file means the text: `code = '1.10'` does, `price > '9'` does not."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, combinations, islice

from sqlglot import exp, parse_one
from sqlglot.optimizer.annotate_types import annotate_types

from sqlmine.errors import Error
from sqlmine.sources.names import folded
from sqlmine.sources.patterns import NUMBER, TIME_OF_A_DAY
from sqlmine.wording import option

_MOST_READINGS = 256
_EQUALS = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In, exp.ArrayContains)
_RANKS = (exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between, exp.Greatest, exp.Least)
_COMPUTES = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Mod)
_PASSES_ON = (exp.Paren, exp.Coalesce, exp.Nullif, exp.Any, exp.All, exp.Array, exp.Subquery)
_JOINS = (exp.Concat, exp.ConcatWs, exp.DPipe)
_EDITS = (exp.Substring, exp.Left, exp.Right, exp.Pad, exp.Trim, exp.Upper, exp.Lower, exp.Replace)
_NUMBERS, _TEXTS = exp.DataType.NUMERIC_TYPES, exp.DataType.TEXT_TYPES


def readings(
    where: str, dialect: str, types: Mapping[str, str], fields: Mapping[str, str]
) -> Iterator[str]:
    """The condition with fields where it surely means text, then in ever more places."""
    tree, names = _parsed(where, dialect), {folded(name): name for name in types}
    columns = {}
    for word in tree.find_all(exp.Identifier):
        if (name := names.get(folded(word.name))) and word.meta and not _is_nested(word):
            column = word.parent if isinstance(word.parent, exp.Column) else word
            column.type, columns[id(column)] = types[name], (_span(word), fields[name])
    for call in tree.find_all(*_JOINS, *_EDITS):
        call.type = "string"
    nodes = list(annotate_types(tree, dialect=dialect, overwrite_types=False).walk())
    texts = [value for node in nodes for side in _made_text(node) for value in _values(side)]
    typed, sure = [node for node in nodes if _is_text(node)], {}
    for node, sides in ((each, group) for each in nodes for group in _compared(each)):
        values = [value for side in sides for value in _values(side)]
        if not isinstance(node, _RANKS + _COMPUTES) and _equals_text(sides):
            texts += values
        else:
            sure.update(dict(_unquoted(values)))
            typed += values if isinstance(node, _RANKS) else []
    free = {key: columns[key] for key in columns.keys() - map(id, typed)}
    sure.update(free.pop(id(value)) for value in texts if id(value) in free)
    unsure = sorted(free.values())
    fewer = chain.from_iterable(combinations(unsure, size) for size in range(len(unsure)))
    for more in chain(islice(fewer, _MOST_READINGS), [unsure]):
        patched = where
        for (start, end), text in sorted([*sure.items(), *more], reverse=True):
            patched = patched[:start] + text + patched[end:]
        yield patched


def rankings(where: str, dialect: str) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """What is put in order without a cast, as pairs that are tested by `>=` or its opposite."""
    for node in _parsed(where, dialect).find_all(*_RANKS):
        for first, *others in () if _is_nested(node) else _compared(node):
            for other in others:
                a, b = first.unnest(), other.unnest()
                if not any(isinstance(side, exp.Cast) or side.is_number for side in (a, b)):
                    is_turned = isinstance(node, exp.GT | exp.LTE) or other.arg_key == "high"
                    yield (b, a) if is_turned else (a, b)


def _parsed(where: str, dialect: str) -> exp.Expr:
    """In brackets, since a column such as `load` would otherwise start a statement."""
    return parse_one(f"({where}\n)", dialect=dialect)


def _compared(node: exp.Expr) -> list[list[exp.Expr]]:
    """The groups of expressions that the node brings to one type."""
    sides = list(node.iter_expressions())
    if isinstance(node, exp.Case):
        return [[node.this, *(each.this for each in node.args["ifs"])]] if node.this else []
    if isinstance(node, exp.Nullif) and isinstance(node.parent, exp.Is):
        return [sides]
    if not isinstance(node, _EQUALS + _RANKS + _COMPUTES):
        return []
    if all(isinstance(side, exp.Tuple) for side in sides):
        return [list(group) for group in zip(*(side.expressions for side in sides), strict=False)]
    return [sides]


def _values(node: exp.Expr) -> list[exp.Expr]:
    """What an expression may stand for, as `coalesce(code, '0')` does for `code` and `'0'`."""
    if isinstance(node, exp.Case | exp.If):
        parts = [*node.args.get("ifs", ()), *map(node.args.get, ("true", "false", "default"))]
    elif isinstance(node, _PASSES_ON) or (isinstance(node, exp.Select) and not _is_nested(node)):
        parts = list(node.iter_expressions())
    else:
        return [] if isinstance(node, exp.Null) else [node]
    return [value for part in parts if part for value in _values(part)]


def _made_text(node: exp.Expr) -> list[exp.Expr]:
    if isinstance(node, exp.Format):
        slots = zip(
            node.expressions, re.findall(r"\{.*?\}|%[^%a-z]*[a-z]", node.name), strict=False
        )
        return [value for value, slot in slots if re.fullmatch(r"\{\d*\}|%.*s", slot)]
    if isinstance(node, _JOINS):
        return list(node.iter_expressions())
    takes_text = isinstance(node, (*_EDITS, exp.Like, exp.ILike, exp.Length))
    return [node.this] if takes_text or (isinstance(node, exp.Cast) and _is_text(node)) else []


def _equals_text(sides: list[exp.Expr]) -> bool:
    """Whether one side is text, and all else is text or columns of numbers."""
    quoting = {side.is_string for side in sides[1:] if isinstance(side, exp.Literal)}
    if len(quoting) > 1 and sides[0].is_type(*_NUMBERS):
        raise Error(
            f"{option('where')} lists quoted text beside numbers; quote all of them, or none."
        )
    others = [[value for value in _values(side) if not _is_text(value)] for side in sides]
    has_text = any(_values(side) and not rest for side, rest in zip(sides, others, strict=True))
    return has_text and all(
        isinstance(value, exp.Column) and value.is_type(*_NUMBERS) for value in chain(*others)
    )


def _unquoted(values: list[exp.Expr]) -> Iterator[tuple[tuple[int, int], str]]:
    """An engine would round `'1.5'` to meet an integer, and cut the time off to meet a date."""
    has_number = any(value.is_type(*_NUMBERS) for value in values)
    has_date = any(value.is_type("date") for value in values)
    for value in (each for each in values if each.is_string and "start" in each.meta):
        if has_number and re.fullmatch(NUMBER, text := value.name.strip()):
            yield _span(value), f"({text})"
        elif has_date and re.fullmatch(TIME_OF_A_DAY, text := value.name.strip()):
            yield _span(value), f" cast('{text}' as timestamp)"


def _is_nested(node: exp.Expr) -> bool:
    """Whether a name here may belong to a lambda or to another table."""
    scope = node if isinstance(node, exp.Select) else node.find_ancestor(exp.Select, exp.Lambda)
    return scope is not None and scope.find(exp.From, exp.Lambda) is not None


def _is_text(node: exp.Expr) -> bool:
    return node.is_type(*_TEXTS)


def _span(node: exp.Expr) -> tuple[int, int]:
    """The slice of the condition, which lacks the opening bracket."""
    return node.meta["start"] - 1, node.meta["end"]
