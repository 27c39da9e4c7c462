"""Which rules or itemsets a report speaks of. Only the result is read, never its source."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.engine import Relation, Table
from sqlmine.itemsets.result import Itemsets, mined_of
from sqlmine.report.columns import is_table
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import MOST_FINDINGS
from sqlmine.results.twins import TWINS
from sqlmine.rules.affinities.known import findings_among
from sqlmine.rules.affinities.request import MAX_LENGTH, MIN_COUNT, MIN_CUSTOMERS
from sqlmine.rules.recommending.item_totals import KEPT_AS, count_items
from sqlmine.rules.result import Rules, schema_of
from sqlmine.rules.schema import RuleSchema

SHORTLIST = 1000
"""The rows among which distinct ones are looked for."""
_MOST_MENTIONS = 2
_FEW = 5


@dataclass(frozen=True)
class Chosen:
    record: Record
    segments: int = 1
    """Those in which the same items are a finding."""


def among_rules(numbered: Numbered[Rules]) -> list[Chosen] | None:
    """None where the rules cannot be tested."""
    schema, totals = schema_of(numbered.result), numbered.contents.kept.get(KEPT_AS)
    if totals is None or not schema.mass.is_count:
        return None
    sets = numbered.run.step("report/findings/rule_sets", **_floors(numbered))
    return _among(numbered, sets, totals, schema)


def among_itemsets(numbered: Numbered[Itemsets], totals: Table) -> list[Chosen] | None:
    """None where the itemsets cannot be tested."""
    run, mined = numbered.run, mined_of(numbered.result)
    if not mined.entries.mass.is_count:
        return None
    short = run.step("report/findings/short_itemsets", **_floors(numbered))
    sets = run.step(
        "report/findings/itemset_sets",
        itemsets=short,
        subsets=mined.counts_of(run, run.subquery("rules/affinities/parts", sets=short)),
        names=mined.names,
        segments=mined.segments,
        **_floors(numbered),
    )
    return _among(numbered, sets, totals, RuleSchema.of(mined.entries, mined.baskets))


def item_totals(numbered: Numbered[Itemsets]) -> Table:
    mined = mined_of(numbered.result)
    return count_items(
        numbered.run,
        mined.entries,
        mined.coded,
        segments=mined.segments,
        dictionary=mined.dictionary,
        itemsets=numbered.run.subquery("report/findings/every_item", dictionary=mined.dictionary),
        offered_by=None,
        unoffered=(),
    )


def strongest(numbered: Numbered[Any], found: Relation, most: int) -> list[Chosen]:
    """Of rows of (segment, codes, strength, id), the best of each set of items."""
    return _chosen(numbered, numbered.run.peek("report/findings/strongest", found=found, most=most))


def by_lift(numbered: Numbered[Any], sides: Sequence[str]) -> list[Chosen]:
    """Untested: the rows with the most lift for their number of baskets."""
    context = {"sides": sides, "most": SHORTLIST, **_floors(numbered)}
    return _chosen(numbered, numbered.run.peek("report/findings/by_lift", **context))


def hints(sure: Sequence[Chosen], others: Iterable[Chosen]) -> list[Chosen]:
    """A few more to read where little is sure, which repeat nothing."""
    return distinct([*sure, *others])[len(sure) :][:_FEW] if len(sure) < _FEW else []


def distinct(shortlist: Iterable[Chosen], most: int = MOST_FINDINGS) -> list[Chosen]:
    """The first few of which no two share two items, with no item named more than twice."""
    kept: list[Chosen] = []
    earlier: list[set[Any]] = []
    mentions: Counter[Any] = Counter()
    for each in shortlist:
        items = _items(each.record)
        repeats = any(len(items & other) >= min(2, len(items)) for other in earlier)
        if not repeats and all(mentions[item] < _MOST_MENTIONS for item in items):
            kept.append(each)
            earlier.append(items)
            mentions.update(items)
    return kept[:most]


def _chosen(numbered: Numbered[Any], rows: Iterable[Any]) -> list[Chosen]:
    segments: dict[int, int] = dict(rows)
    return [Chosen(record, segments[record.number]) for record in numbered.at(list(segments))]


def _among(
    numbered: Numbered[Any], sets: Relation, totals: Relation, schema: RuleSchema
) -> list[Chosen]:
    found = findings_among(numbered.run, sets, totals, numbered.by, is_table=is_table(schema))
    shortlist = strongest(numbered, found, SHORTLIST)
    if schema.has_levels:  # a category mostly repeats what one of its members says
        levels = str(schema.taxonomy).partition("=")[2].casefold().split(", ")
        shortlist.sort(key=lambda each: _has_category(each.record, levels))
    return distinct(shortlist)


def _has_category(record: Record, levels: Sequence[str]) -> bool:
    starts = tuple(f"{level}=" for level in levels)
    return any(item.casefold().startswith(starts) for item in _items(record))


def _items(record: Record) -> set[Any]:
    columns = [name for name in TWINS if name in record.contents.own_columns]
    return {name.item for column in columns for name in record.items(column)}


def _floors(numbered: Numbered[Any]) -> dict[str, Any]:
    return {
        "rows": numbered.rows,
        "by": numbered.by,
        "longest": MAX_LENGTH,
        "min_count": MIN_COUNT,
        "min_customers": "customers" in numbered.contents.own_columns and MIN_CUSTOMERS,
    }
