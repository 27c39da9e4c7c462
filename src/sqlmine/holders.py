"""The baskets behind an itemset or a rule."""

from collections.abc import Mapping
from typing import Any

from sqlmine.arguments import refuse_collisions
from sqlmine.engine import Engine, Run, engine_for
from sqlmine.errors import Error, suggestion
from sqlmine.inputs.baskets import Baskets, read_entries, require_baskets
from sqlmine.inputs.entries import Entries
from sqlmine.inputs.named_items import NamedItems
from sqlmine.inputs.opened import folded
from sqlmine.result import Result


class Holders(Result):
    _noun = "basket"
    _looks_like_a_source = True


def baskets_with(
    baskets: Baskets, items: Any, *, segment: Mapping[str, Any] | None = None
) -> Result:
    """The baskets that hold all of `items`; with `segment`, only where `by` columns have these values."""
    return holders(
        engine_for(require_baskets("baskets", baskets).source.con), baskets, items, segment
    )


def holders(
    engine: Engine, baskets: Baskets, items: Any, segment: Mapping[str, Any] | None
) -> Result:
    with Run(engine) as run:
        entries = read_entries(run, baskets, keyed=True)
        named = NamedItems.of("items", items, entries.item_type)
        if not named:
            raise Error("items must name at least one item.")
        columns = entries.identifying_columns()
        refuse_collisions(columns, ["items"])
        table = run.step(
            "inputs/baskets_holding",
            entries=entries,
            items=named,
            segment=_segment(entries, segment or {}),
        )
        if not table:
            run.note("No basket holds all these items; check how they, and the segment, are spelt.")
        return Holders(run, table, columns | {"items": "items"}, [*columns.values(), *entries.keys])


def _segment(entries: Entries, wanted: Mapping[str, Any]) -> dict[str, NamedItems | None]:
    aliases = {folded(name): alias for alias, name in entries.by.items()}
    if not isinstance(wanted, Mapping):
        raise Error(f'segment must map by columns to values, as in {{"store": {wanted!r}}}.')
    values = {}
    for name, value in wanted.items():
        if (alias := aliases.get(folded(name))) is None:
            raise Error(
                f'segment names "{name}". {suggestion(name, entries.by.values(), "by columns")}'
            )
        values[alias] = (
            None if value is None else NamedItems.of("segment", [value], entries.by_types[alias])
        )
    return values
