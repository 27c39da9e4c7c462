"""The one SELECT: the names and numbers that the templates in sql/plain/ are filled with."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, cast

from sqlmine.arguments import exact, refuse_collisions
from sqlmine.baskets.shapes import Rows
from sqlmine.engine import Engine, Run
from sqlmine.engine.dry import DryRun
from sqlmine.engine.render import renderer
from sqlmine.errors import Error
from sqlmine.plain.dialects import Dialect, dialect_named
from sqlmine.plain.question import Question, refuse_uncovered
from sqlmine.plain.source import plain_source
from sqlmine.wording import option

_CTES = ("query", "fields", "entries", "totals", "itemsets", "splits", "rules")
_CTES_OF_A_LEVEL = ("joined", "pruned", "found", "frequent", "kept")
_FINEST_IN_64_BITS = 10**9


def plain_sql(engine: Engine, question: Question, dialect: str) -> str:
    """`engine` is asked only for the names and types of the source's columns."""
    target = dialect_named(dialect)
    baskets, options = question.baskets, question.options
    refuse_uncovered(baskets, options, target)
    about_rules = "min_confidence" in options
    levels = range(1, options["max_length"] + 1)
    items, antecedent = _numbered("item", len(levels)), _numbered("antecedent", len(levels) - 1)
    refuse_collisions(baskets.roles.by, antecedent if about_rules else items)
    with Run(DryRun(engine) if engine.executes else engine) as run:
        source = plain_source(run, baskets, cast(Rows, baskets.shape).item, target)
    # Spark's renderer keeps the user's text from Spark's variables.
    sql = renderer("spark" if target.name in ("spark", "databricks") else "duckdb")
    select = sql.statement(
        "plain/rules" if about_rules else "plain/itemsets",
        dialect=target,
        source=source,
        cte=_cte_names(levels, source.rows.names),
        numbered=_numbered,
        levels=levels,
        items=items,
        antecedent=antecedent,
        basket=["basket"] if len(source.keys) == 1 else _numbered("basket", len(source.keys)),
        by=_numbered("by", len(source.by)),
        segment=["segment"] if source.by else [],
        count=question.threshold.count,
        **_fractions(question, target),
    )
    return select + "\n"


def _numbered(name: str, how_many: int) -> list[str]:
    return [f"{name}_{at}" for at in range(1, how_many + 1)]


def _cte_names(levels: range, tables: Collection[str], prefix: str = "") -> dict[str, Any]:
    """With a prefix, if one of them would hide a table of the user's."""
    single = {name: prefix + name for name in _CTES}
    by_level = {name: {k: f"{prefix}{name}_{k}" for k in levels} for name in _CTES_OF_A_LEVEL}
    every = [*single.values(), *(name for names in by_level.values() for name in names.values())]
    if any(name in tables for name in every):
        return _cte_names(levels, tables, f"apriori_{prefix}")
    return single | by_level


def _fractions(question: Question, target: Dialect) -> Mapping[str, Fraction | None]:
    fractions = {"support": question.threshold.support}
    for measure in ("confidence", "lift"):
        least = question.options.get(f"min_{measure}")
        fractions[measure] = None if least is None else exact(f"min_{measure}", least)
    for measure, least in fractions.items():
        if least and not target.wide and least.denominator > _FINEST_IN_64_BITS:
            raise Error(
                f"{option(f'min_{measure}')} is too fine for the 64-bit integers of {target.name}; "
                "round it to 9 decimals, or give a simple fraction."
            )
    return fractions
