"""Entries to coded baskets: for one search, or grouped once for several uses."""

from dataclasses import replace

from sqlmine.baskets.codes import Codebook, CodedBaskets, Grouped, masks_if_few, narrowed, trim
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.guess import EVERY_ITEM, Threshold
from sqlmine.baskets.scans import dictionary_size, scan, thresholds
from sqlmine.engine import Phase, Run

SELECT = Phase("Select", "Keep, of the stored baskets, the items that can be frequent.")


def encode(run: Run, entries: Entries, threshold: Threshold) -> tuple[CodedBaskets, Codebook]:
    """The baskets with only the items that can be frequent, in tables that the run owns."""
    if entries.grouped:
        return _selected(run, entries, entries.grouped, threshold)
    scanned = scan(run, entries, threshold)
    baskets, codebook = scanned.baskets, scanned.codebook
    if scanned.has_repeats or scanned.has_spare_codes or entries.by:
        baskets = trim(run, baskets, codebook.segments, deduplicate=scanned.has_repeats)
        run.drop(scanned.baskets.table)
    return baskets, codebook


def group_once(run: Run, entries: Entries, threshold: Threshold = EVERY_ITEM) -> Entries:
    """The same entries, but read from stored baskets. Items under the threshold may be lost."""
    if entries.grouped:
        return entries
    scanned = scan(run, entries, threshold, keyed=True)
    baskets, book = scanned.baskets, scanned.codebook
    if entries.has_customers and not entries.one_row_each:
        run.check("customers/shared_basket", baskets=baskets, keys=entries.key_names)
    sql = run.sql.fragment("baskets/grouped/entries", entries=entries, baskets=baskets, book=book)
    counts = run.step("itemsets/item_counts", baskets=baskets)
    grouped = Grouped(baskets, book.segments, book.dictionary, counts, sql)
    return replace(entries, sql=sql, wide=None, last_grouped=grouped)


def grouped_if_read_again(run: Run, entries: Entries, threshold: Threshold = EVERY_ITEM) -> Entries:
    """Values and customers are counted after the baskets, and would need another scan."""
    return group_once(run, entries, threshold) if entries.set_figures else entries


def _selected(
    run: Run, entries: Entries, grouped: Grouped, threshold: Threshold
) -> tuple[CodedBaskets, Codebook]:
    run.begin(SELECT)
    stored, dictionary = replace(grouped.baskets, mass=entries.mass), grouped.dictionary
    segments = thresholds(run, entries, stored, dictionary, threshold)
    dictionary = run.step("baskets/grouped/dictionary", dictionary=dictionary, segments=segments)
    rows, items, codes = dictionary_size(run, dictionary)
    codebook = Codebook(segments, dictionary, entries.item_type, entries.by_types, items, grouped)
    return narrowed(run, stored, segments, masks_if_few(codes, rows)), codebook
