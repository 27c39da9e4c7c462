"""The values that rules are written in, for matching those of other baskets."""

from dataclasses import replace

from sqlmine.baskets.codes import Codebook
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.respelling import column_types, spelt_as
from sqlmine.engine import Run, Table
from sqlmine.itemsets.mined import Mined
from sqlmine.sources.same_values import Apart, Values, kept_apart
from sqlmine.sources.types import is_label


def values_apart(run: Run, mined: Mined, rules: Table) -> Apart:
    """The rules' items and segments of which the mined data has another spelling too."""
    entries = mined.entries
    codebook = Codebook(mined.segments, mined.dictionary, entries.item_type, entries.by_types)
    apart: dict[str, list[str]] = {}
    for column, sql_type in column_types(entries).items():
        if is_label(sql_type):
            rows = run.subquery("rules/items_shown", rules=rules) if column == "item" else rules
            shown = Values.of(run, rows, column, sql_type, scope=column)
            apart |= kept_apart(run, _values_in(run, codebook, column).sql, shown.sql)
    return apart


def spelt_as_rules(run: Run, entries: Entries, codebook: Codebook, apart: Apart | None) -> Entries:
    known = {
        column: replace(_values_in(run, codebook, column), apart=apart)
        for column in column_types(entries)
    }
    return spelt_as(run, entries, known)


def _values_in(run: Run, codebook: Codebook, column: str) -> Values:
    if column == "item":
        return Values.of(run, codebook.dictionary, "value", codebook.item_type, scope=column)
    return Values.of(run, codebook.segments, column, codebook.by_types[column], scope=column)
