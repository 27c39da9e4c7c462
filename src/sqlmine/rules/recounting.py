"""Counting known rules in other baskets."""

from sqlmine.baskets.codes import Codebook, CodedBaskets
from sqlmine.baskets.customers import with_customers
from sqlmine.baskets.encoding import grouped_if_read_again
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import baskets_to_count
from sqlmine.baskets.matching import count_itemsets, value_sums
from sqlmine.engine import Phase, Run, Table
from sqlmine.errors import quoted_list
from sqlmine.rules.measures import with_measures
from sqlmine.rules.recommending.item_totals import count_items
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.spellings import spelt_as_rules
from sqlmine.rules.to_match import RulesToMatch
from sqlmine.sources.types import is_exact

RECOUNT = Phase("Recount", "Count each rule and its two sides in the baskets, however rare.")


def recount(run: Run, stored: Table, schema: RuleSchema, entries: Entries) -> tuple[Table, Table]:
    """The same rules with their counts and measures in other baskets, and their item totals."""
    rules = RulesToMatch.of(run, stored, schema.by, kept=list(schema.by), with_wholes=True)
    entries = spelt_as_rules(run, entries, rules.codebook, schema.apart)
    entries = grouped_if_read_again(run, entries)
    baskets, totals = baskets_and_totals(run, entries, rules.codebook)
    _note_strange_columns(run, baskets, rules.codebook, list(schema.edges))
    counts = count_itemsets(run, run.subquery("rules/three_sets", rules=rules.table), baskets)
    book = rules.codebook
    items = count_items(
        run,
        entries,
        baskets,
        segments=run.subquery(
            "rules/recommending/recounted_segments",
            totals=totals,
            segments=book.segments,
            by=schema.by,
        ),
        dictionary=book.dictionary,
        itemsets=rules.table,
        offered_by=stored,
        unoffered=schema.unoffered,
    )
    run.drop(baskets.table)
    counted = rules.table
    if entries.has_customers:
        counted = with_customers(run, entries, book, counted)
    run.begin(RECOUNT)
    recounted = run.subquery(
        "rules/recounted",
        rules=counted,
        figures=["customers"] * entries.has_customers,
        counts=counts,
        totals=totals,
        by=entries.by,
        mass=entries.mass,
        sums=value_sums(run, entries, rules.codebook, rules.table) if entries.value_type else None,
        exact_value=is_exact(entries.value_type),
    )
    return with_measures(run, recounted, entries), items


def baskets_and_totals(
    run: Run, entries: Entries, codebook: Codebook
) -> tuple[CodedBaskets, Table]:
    """The baskets in the rules' codes, and the whole mass of each segment."""
    run.begin(RECOUNT)
    baskets = baskets_to_count(run, entries, codebook)
    totals = run.step(
        "rules/totals", baskets=baskets, segments=codebook.segments, mass=entries.mass
    )
    if entries.mass.extra:
        run.check("baskets/bad_weights", totals=totals)
    return baskets, totals


def _note_strange_columns(
    run: Run, baskets: CodedBaskets, codebook: Codebook, columns: list[str]
) -> None:
    """`columns` are those of `from_columns` that the rules were mined from."""
    if not columns:
        return
    found = run.peek(
        "rules/strange_columns", baskets=baskets, dictionary=codebook.dictionary, columns=columns
    )
    if strange := [name for (name,) in found]:
        run.note(
            f"The baskets share no value of {quoted_list(strange)} with the rules, so those rules "
            "count 0; check that the values are spelt as in the data that was mined."
        )
