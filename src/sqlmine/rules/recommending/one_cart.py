"""Recommending for one cart, as a web service does: one SELECT, and nothing stored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlmine.arguments import column_name
from sqlmine.engine import Subquery
from sqlmine.engine.lease import Lease
from sqlmine.engine.render import renderer
from sqlmine.errors import Error, quoted_list
from sqlmine.results.contents import Contents
from sqlmine.results.twins import Twins
from sqlmine.results.view import View
from sqlmine.rules.recommending.batch import unknown_items_note
from sqlmine.rules.recommending.categories import Categories
from sqlmine.rules.recommending.index import Index
from sqlmine.rules.recommending.request import OfferRequest
from sqlmine.rules.schema import RuleSchema
from sqlmine.sources.opened import folded
from sqlmine.wording import option

_NO_SEGMENT = 0


def recommend_for_cart(
    rules: Contents, schema: RuleSchema, cart: list[Any], segment: object, request: OfferRequest
) -> Contents:
    index = rules.derived(
        (request.score, request.fallback), lambda: Index.of(rules, schema, request)
    )
    number = _segment_number(index, schema, segment)
    codes: set[int] = set()
    unknown = []
    for given, texts in _mined_as(rules, schema, index, cart).items():
        known = [text for text in map(index.vocabularies["item"].find, texts) if text is not None]
        codes.update(index.codes[number, text] for text in known if (number, text) in index.codes)
        if not known:
            _refuse_unbinned(schema, given)
            unknown.append(given)
    trace = replace(index.trace, notes=list(index.trace.notes))
    if unknown:
        trace.note(unknown_items_note(len(unknown), sorted(unknown)))
    if number == _NO_SEGMENT:
        trace.note(f"No rule is in the segment {segment!r}; check how it is spelt.")
    select = renderer(rules.engine.dialect).fragment(
        "rules/recommending/one_cart",
        index=index,
        codes=sorted(codes),
        segment=number,
        segmented=bool(schema.by),
        request=request,
    )
    columns, hidden = {name: name for name in request.columns}, []
    if rules.names is not None:
        twins = Twins.of(rules.names, columns)
        select = renderer(rules.engine.dialect).fragment(
            "names/named", **twins.context(Subquery(select))
        )
        columns, hidden = twins.columns, twins.ids
    return Contents(
        rules.engine,
        trace,
        Lease(rules.engine, (), needs=index.lease),
        View(rules.engine, select),
        columns=columns,
        order=["rank"],
        kept={},
        noun="recommendation",
        hidden=hidden,
        summary="Recommendations for one cart",
        remarks=(),
        model=None,
        names=rules.names,
    )


def _mined_as(
    rules: Contents, schema: RuleSchema, index: Index, cart: list[Any]
) -> Mapping[str, Sequence[str]]:
    """For the text of each item of the cart, the items that it was in the mined baskets."""
    if (taxonomy := schema.categories) is not None:
        categories = rules.derived(id(taxonomy), lambda: Categories.of(rules.engine, taxonomy))
        return categories.apply(cart)
    if schema.has_levels:
        raise Error(
            f"The rules were mined with a taxonomy ({schema.taxonomy}), which is not saved with "
            "them; give it to them with rules.with_taxonomy(...)."
        )
    return {text: [text] for text in index.vocabularies["item"].texts_of("cart", cart)}


def _segment_number(index: Index, schema: RuleSchema, segment: object) -> int:
    given = {} if segment is None else segment
    if not isinstance(given, Mapping):
        raise Error(f'segment must map by columns to values, as in {{"store": {given!r}}}.')
    values = {folded(column_name("A key of segment", name)): given[name] for name in given}
    if values.keys() != set(map(folded, schema.by.values())):
        raise Error(
            f"The rules were mined by {quoted_list(schema.by.values())}; give the cart's value of "
            f"each, as in {option('segment', dict.fromkeys(schema.by.values(), '...'))}."
            if schema.by
            else "The rules were mined with no by columns; leave segment out."
        )
    texts: list[str | None] = []
    for alias, name in schema.by.items():
        value, vocabulary = values[folded(name)], index.vocabularies[alias]
        known = None if value is None else vocabulary.find(*vocabulary.texts_of("segment", [value]))
        if known is None and value is not None:
            return _NO_SEGMENT
        texts.append(known)
    return index.segments.get(tuple(texts), _NO_SEGMENT)


def _refuse_unbinned(schema: RuleSchema, item: str) -> None:
    for column, bins in schema.edges.items():
        value = item.removeprefix(f"{column}=")
        if bins is not None and value != item and value not in bins.labels:
            ranges = quoted_list(f"{column}={label}" for label in bins.labels)
            raise Error(
                f'The rules have "{column}" in bins, so a list must name the bin, not "{item}": '
                f"{ranges}. Carts given as Baskets are binned for you."
            )
