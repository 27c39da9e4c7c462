"""The values that rules are written in, for matching those of other baskets."""

from dataclasses import replace

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.respelling import column_types, spelt_as
from sqlmine.engine import Run, Table
from sqlmine.itemsets.mined import Mined
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.to_match import column_types_of
from sqlmine.sources.same_values import Apart, Values, kept_apart
from sqlmine.sources.types import is_label


def values_apart(run: Run, mined: Mined, rules: Table) -> Apart:
    """The rules' items and segments of which the mined data has another spelling too."""
    apart: dict[str, list[str]] = {}
    for column, sql_type in column_types(mined.entries).items():
        if is_label(sql_type):
            rows, name = (
                (mined.dictionary, "value") if column == "item" else (mined.segments, column)
            )
            every = Values.of(run, rows, name, sql_type, scope=column)
            apart |= kept_apart(run, every.sql, _shown(run, rules, column, sql_type).sql)
    return apart


def spelt_as_rules(run: Run, entries: Entries, rules: Table, schema: RuleSchema) -> Entries:
    types = column_types_of(run, rules)
    known = {
        column: replace(_shown(run, rules, column, types[column]), apart=schema.apart)
        for column in column_types(entries)
    }
    return spelt_as(run, entries, known)


def _shown(run: Run, rules: Table, column: str, sql_type: str) -> Values:
    rows = run.subquery("rules/items_shown", rules=rules) if column == "item" else rules
    return Values.of(run, rows, column, sql_type, scope=column)
