"""The baskets behind an itemset or a rule."""

from collections.abc import Mapping
from typing import Any

from sqlmine.arguments import column_name, refuse_collisions
from sqlmine.baskets.baskets import Baskets, read_entries, read_names, require_baskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.named_items import NamedItems, read_items
from sqlmine.engine import Engine, Phase, Run, Table, engine_for
from sqlmine.errors import Error, suggestion
from sqlmine.results.result import Result, named_in_script
from sqlmine.sources.opened import folded
from sqlmine.wording import option

MATCH = Phase("Match", "Find the baskets that hold all the given items.")


class MatchingBaskets(Result):
    _noun = "basket"


@named_in_script
def baskets_with(
    baskets: Baskets, items: Any, *, segment: Mapping[str, Any] | None = None
) -> Result:
    """The baskets that hold all of `items`; with `segment`, only where `by` columns have these values."""
    engine = engine_for(require_baskets("baskets", baskets).source.con)
    return baskets_holding(engine, baskets, {"items": items}, segment)


def baskets_holding(
    engine: Engine, baskets: Baskets, lists: Mapping[str, Any], segment: Mapping[str, Any] | None
) -> Result:
    """`lists` has the arguments that name items, under their own names."""
    with Run(engine) as run:
        entries = read_entries(run, baskets, keyed=True)
        texts = [
            text
            for name, given in lists.items()
            for text in _named(run, name, given, entries.item_type).texts
        ]
        named = NamedItems.of("items", texts, entries.item_type)
        if not named:
            raise Error(f"{option('items')} must name at least one item.")
        columns = entries.identifying_columns()
        refuse_collisions(columns, ["items"])
        items = named.among(run, entries.labels(run), "item")
        values = _segment(run, entries, {} if segment is None else segment)
        run.begin(MATCH)
        table = run.step(
            "itemsets/baskets_holding",
            entries=entries,
            items=items,
            count=len(named.texts),
            segment=values,
        )
        if not table:
            run.note("No basket holds all these items; check how they, and the segment, are spelt.")
        order = list(dict.fromkeys([*columns.values(), *entries.keys]))
        names = read_names(run, baskets, entries)
        return MatchingBaskets(run, table, columns | {"items": "items"}, order, names=names)


def _named(run: Run, name: str, given: object, sql_type: str) -> NamedItems:
    return NamedItems.of(name, read_items(run, name, given), sql_type)


def _segment(run: Run, entries: Entries, wanted: Mapping[str, Any]) -> dict[str, Table | None]:
    """For each column, the values that it may have; None for the segment NULL."""
    aliases = {folded(name): alias for alias, name in entries.by.items()}
    if not isinstance(wanted, Mapping):
        raise Error(f'segment must map by columns to values, as in {{"store": {wanted!r}}}.')
    values: dict[str, Table | None] = {}
    for name, value in wanted.items():
        if (alias := aliases.get(folded(column_name("A key of segment", name)))) is None:
            raise Error(
                f'{option("segment")} names "{name}". {suggestion(name, entries.by.values(), "by columns")}'
            )
        if value is None:
            values[alias] = None
        elif named := _named(run, "segment", value, entries.by_types[alias]):
            values[alias] = named.among(run, entries.labels(run), alias)
        else:
            raise Error(f'{option("segment")} must name at least one value of "{name}".')
    return values
