"""From the codes that a search found to the rows that users see."""

from sqlmine.baskets.customers import with_customers
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.matching import value_sums
from sqlmine.engine import Phase, Table
from sqlmine.errors import plural
from sqlmine.itemsets.search import Found, Search
from sqlmine.sources.types import is_exact
from sqlmine.wording import option

DECODE = Phase("Decode", "Turn the codes of the itemsets back into items.")
VALUES = Phase("Values", "Sum the value of each itemset over the baskets that hold it.")


def decode(search: Search, entries: Entries, read: Entries, found: Found) -> tuple[Table, Table]:
    """The itemsets, and the names of their codes. The search was on `read`, which may lack rare items."""
    run, codebook = search.run, search.codebook
    run.begin(DECODE)
    names = run.step("itemsets/names", dictionary=codebook.dictionary, segments=codebook.segments)
    itemsets = run.step(
        "itemsets/itemsets",
        found=found.itemsets,
        names=names,
        segments=codebook.segments,
        by=entries.by,
        mass=entries.mass,
        top_k=search.request.top_k,
    )
    if entries.value_type:
        itemsets = _with_values(search, read, itemsets)
    if not itemsets:
        run.note(_why_empty(search, entries, found))
    if entries.has_customers:
        itemsets = _with_customers(search, read, itemsets)
    return itemsets, names


def _with_values(search: Search, entries: Entries, itemsets: Table) -> Table:
    run = search.run
    run.begin(VALUES)
    sums = value_sums(run, entries, search.codebook, itemsets, search.request.max_length)
    return run.step(
        "itemsets/valued", itemsets=itemsets, sums=sums, exact_value=is_exact(entries.value_type)
    )


def _with_customers(search: Search, entries: Entries, itemsets: Table) -> Table:
    run, least, longest = search.run, search.request.min_customers, search.request.max_length
    counted = with_customers(run, entries, search.codebook, itemsets, least=least, longest=longest)
    if itemsets and not counted:
        run.note(f"No frequent itemset has {least:,} customers; lower {option('min_customers')}.")
    run.drop(itemsets)
    return counted


def _why_empty(search: Search, entries: Entries, found: Found) -> str:
    if not search.codebook.distinct_items:
        return (
            "No itemsets: the source has no baskets with items; "
            f"check the columns and {option('where')}."
        )
    if search.named_codes and not search.named_codes.all_known:
        return "No itemset passes; check how the named items are spelt."
    if found.last.tables()[1] or not entries.mass.is_count or not found.has_every_subset:
        return (
            f"No itemset passes; lower the threshold, or relax {option('min_length')}, "
            f"{option('include')} or {option('exclude')}."
        )
    ((item, count, baskets),) = search.run.peek(
        "baskets/highest_support", entries=entries, segments=search.codebook.segments
    )
    return (
        f"No itemset is frequent. The highest support is {count}/{baskets} ({count / baskets:.4g}): "
        f'"{item}" is in {plural(count, "basket")}; lower the threshold.'
    )
