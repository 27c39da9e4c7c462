"""Affinities from end to end: source, codes, the model of chance, the search, items."""

from dataclasses import replace
from typing import Any

from sqlmine.arguments import Number, refuse_collisions
from sqlmine.baskets.baskets import Baskets, has_names, read_entries, read_names, require_baskets
from sqlmine.baskets.customers import Customers
from sqlmine.baskets.encoding import encode, grouped_if_read_again
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.guess import EVERY_ITEM
from sqlmine.baskets.matching import count_itemsets, value_sums
from sqlmine.baskets.named_items import read_items
from sqlmine.engine import Phase, Run, Subquery, Table, engine_for
from sqlmine.errors import Error, plural
from sqlmine.itemsets.constraints import Constraints
from sqlmine.limits import Limits
from sqlmine.results.result import named_in_script
from sqlmine.rules.affinities.apart import Apart
from sqlmine.rules.affinities.judge import Judge
from sqlmine.rules.affinities.model import SizeModel
from sqlmine.rules.affinities.ranking import best_findings
from sqlmine.rules.affinities.request import (
    MAX_LENGTH,
    MAX_P,
    MIN_COUNT,
    MIN_RATIO,
    AffinityRequest,
)
from sqlmine.rules.affinities.result import COLUMNS, Affinities
from sqlmine.rules.affinities.together import Together
from sqlmine.sources.bins import note_unbinned
from sqlmine.wording import option

DESCRIBE = Phase("Describe", "Turn codes back into items, and add the measures.")


@named_in_script
def affinities(
    baskets: Baskets,
    *,
    top: int | None = 20,
    apart: bool = False,
    max_length: int = MAX_LENGTH,
    across: str | None = None,
    within: str | None = None,
    include: Any = None,
    exclude: Any = None,
    min_ratio: Number = MIN_RATIO,
    min_count: int = MIN_COUNT,
    min_customers: int | None = None,
    max_p: Number = MAX_P,
    limits: Limits | None = None,
) -> Affinities:
    """The sets of items that are together most beyond what popularity and basket size explain.

    `apart` gives the pairs that meet far less than expected. `top=None` gives all that pass the
    floors: `min_ratio` times over or under, `min_count` baskets, and `max_p` after correction.
    Where baskets have a `customer`, a set also needs `min_customers` of them, 10 by default.
    `across` or `within` names a level of the taxonomy that sets must span, or stay inside.
    A set has every item of `include` and none of `exclude`.
    """
    request = AffinityRequest.of(
        require_baskets("baskets", baskets),
        top=top,
        apart=apart,
        max_length=max_length,
        min_ratio=min_ratio,
        min_count=min_count,
        min_customers=min_customers,
        max_p=max_p,
        across=across,
        within=within,
        limits=limits,
    )
    if baskets.roles.attributes:
        raise Error(
            "Affinities allow for the size of a basket, which says nothing of its "
            f"{option('attributes')}; mine rules with them, or give those columns as {option('by')}."
        )
    with Run(engine_for(baskets.source.con)) as run:
        include, exclude = read_items(run, "include", include), read_items(run, "exclude", exclude)
        entries, chosen_level = _read(run, baskets, request.level)
        extra = ["opportunity"] * _has_opportunity(run, entries, request)
        extra += ["customers"] * entries.has_customers
        refuse_collisions(entries.by.values(), [*COLUMNS, *extra])
        constraints = Constraints.of(
            include, exclude, entries.item_type, has_names=has_names(baskets, entries)
        )
        _require_room(request, len(constraints.include.texts))

        entries = grouped_if_read_again(run, entries)
        coded, codebook = encode(run, entries, EVERY_ITEM)
        dictionary = codebook.dictionary
        note_unbinned(run, entries.edges, dictionary)
        columns = () if baskets.taxonomy and baskets.taxonomy.at else tuple(entries.edges)
        ancestors = entries.ancestors
        model = SizeModel.of(
            run, coded, codebook, request.max_length, is_table=bool(columns), ancestors=ancestors
        )
        customers = Customers.of(run, entries, codebook) if entries.has_customers else None
        judge = Judge.of(run, request, model, constraints, chosen_level, ancestors, customers)
        search = (
            Apart.of(run, model, judge, columns)
            if request.apart
            else Together.of(run, model, judge, ancestors)
        )
        best = best_findings(run, request, model, search.findings)

        run.begin(DESCRIBE)
        if "opportunity" in extra:
            best = _with_opportunity(run, best, entries, model)
        if customers is not None:
            best = customers.beside(best)
            run.begin(DESCRIBE)
        table = run.step(
            "rules/affinities/affinities",
            best=best,
            dictionary=dictionary,
            segments=codebook.segments,
            items=model.items,
            by=entries.by,
            extra=extra,
        )
        if not table:
            run.note(_why_empty(run, request, model, constraints))
        elif request.max_length > 2:
            _note_overlaps(run, best, request.max_length)
        settings = request.settings() | {"include": include, "exclude": exclude}
        return Affinities(
            run, table, entries.by, extra, settings, read_names(run, baskets, entries)
        )


def _read(run: Run, baskets: Baskets, level: str | None) -> tuple[Entries, Subquery | None]:
    """With a `level`, its (item, ancestor) rows; categories then sort the items, and are none."""
    taxonomy = baskets.taxonomy
    if level is None or taxonomy is None:
        return read_entries(run, baskets), None
    entries = read_entries(run, baskets if taxonomy.at else replace(baskets, taxonomy=None))
    one_level = replace(taxonomy, item=taxonomy.at or taxonomy.item, levels=(level,), at=None)
    return entries, one_level.apply(run, entries).ancestors


def _require_room(request: AffinityRequest, included: int) -> None:
    if included > request.max_length:
        way = "" if request.apart else f", or raise {option('max_length')}"
        raise Error(
            f"A set has every item of {option('include')}, but that names {included} and a set "
            f"has at most {request.max_length}; name fewer{way}."
        )


def _has_opportunity(run: Run, entries: Entries, request: AffinityRequest) -> bool:
    if entries.value_type is None or request.apart:
        return False
    if entries.one_row_each:
        run.note(
            f"There is no opportunity column: here {option('value')} is that of a whole basket, "
            "and it takes a row and a value for each item."
        )
    return not entries.one_row_each


def _with_opportunity(run: Run, best: Table, entries: Entries, model: SizeModel) -> Table:
    parts = run.subquery("rules/affinities/parts", sets=best)
    singles = run.subquery("rules/affinities/singles", sets=best)
    return run.step(
        "rules/affinities/opportunities",
        best=best,
        rests=count_itemsets(run, parts, model.baskets),
        sums=value_sums(run, entries, model.codebook, singles),
    )


def _note_overlaps(run: Run, best: Table, longest: int) -> None:
    parts = run.subquery("rules/affinities/parts", sets=best)
    if run.peek("rules/affinities/overlaps", parts=parts, longest=longest):
        run.note(
            f"Some sets of {longest} differ in only one item, and may be parts of a larger set; "
            f"a higher {option('max_length')} would list that in their place."
        )


def _why_empty(
    run: Run, request: AffinityRequest, model: SizeModel, constraints: Constraints
) -> str:
    ((baskets, with_pairs),) = run.peek("rules/affinities/looked_at", bands=model.bands)
    if not baskets:
        return "No affinities: the source has no baskets with items; check the columns and where."
    if not with_pairs:
        return f"No affinities: no basket has two items; check {option('basket')} and the items."
    chosen = {
        "include": constraints.include,
        "exclude": constraints.exclude,
        "across": request.across,
        "within": request.within,
    }
    floors = [option("min_ratio"), option("min_count")]
    floors += [option("min_customers")] * bool(request.min_customers)
    people = (
        request.min_customers and f", among {plural(request.min_customers, 'customer')} or more"
    )
    among = " and ".join(option(name) for name, given in chosen.items() if given)
    return (
        f"No affinities: in {plural(baskets, 'basket')}, no {'pair' if request.apart else 'set'}"
        f"{f' that meets {among}' * bool(among)} is {request.min_ratio:g} times "
        f"{'rarer' if request.apart else 'commoner'} than popularity and basket size explain, and "
        f"beyond chance{people or ''}. More baskets, or categories in place of items, may show "
        f"more; so may a lower {', '.join(floors[:-1])} or {floors[-1]}."
    )
