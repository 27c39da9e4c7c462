"""Refusing a condition that ranks figures as text, where 10 comes before 9."""

import re
from collections.abc import Mapping
from contextlib import suppress

from sqlglot import exp
from sqlglot.errors import SqlglotError

from sqlmine.engine import Relation, Run
from sqlmine.sources.patterns import FIGURE
from sqlmine.sources.text.condition import rankings

# These match a value with a 9 for each digit.
_LARGEST_UNIT_FIRST = r"9999(-99){0,2}([ T]99:99[:.9]*(Z|[+-][9:]+| UTC)?)?|99:99[:.9]*"
_DAY_FIRST = "|".join(f"99?[{mark}](99?|[a-z]+)[{mark}].*" for mark in "-/. ")
_OUT_OF_ORDER = rf"(?i)[^9]*[-(a-z].*|{_DAY_FIRST}|99?[-/](9{{1,4}}|[a-z]+)|.*[ap]\.?m\.?"


def refuse_text_ranking(run: Run, rows: Relation, where: str, names: Mapping[str, str]) -> None:
    """`names` has the user's name of each column that the condition calls something else."""
    dialect = run.engine.dialect

    def name(side: exp.Expr) -> str:
        text = side.name if isinstance(side, exp.Column) else side.sql(dialect)
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)

    with suppress(SqlglotError):  # the engine has accepted the condition
        for pair in rankings(where, dialect):
            if any(labels := ["" if side.is_string else name(side) for side in pair]):
                run.check(
                    "sources/text/text_order",
                    rows=rows,
                    names=labels,
                    at=0 if labels[0] else 1,
                    sides=[side.sql(dialect, comments=False) for side in pair],
                    figure=FIGURE,
                    largest_unit_first=_LARGEST_UNIT_FIRST,
                    out_of_order=_OUT_OF_ORDER,
                )
