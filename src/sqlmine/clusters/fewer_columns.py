"""Where dozens of noisy columns follow the same segments, regions on a few of them hold more rows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sqlmine.clusters.findings import Findings
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Run
from sqlmine.errors import plural, quoted_list
from sqlmine.wording import option

_ENOUGH_COVERAGE = 0.1
_WIDEST = 16
_KEPT = (8, 6, 4)
_KEPT_OF_EACH_REGION = 3


def with_fewer_columns(
    run: Run, table: CodedTable, search: Callable[[CodedTable], Findings]
) -> Findings:
    """Search all the columns, and then fewer, until the clusters cover enough rows."""
    searched, found = table, search(table)
    for searched in _narrower_tables(run, table, found):
        found = search(searched)
        if found.chosen and found.chosen.covered >= _ENOUGH_COVERAGE * (table.tuples.rows or 0):
            break
    _note_left_out(run, table, searched)
    return found


def _narrower_tables(run: Run, table: CodedTable, found: Findings) -> Iterator[CodedTable]:
    """Ever fewer columns to search again, if regions were lost for spanning too many."""
    summaries, validated = found.summaries, found.validated
    if not summaries or not validated or len(summaries.self_joins) <= _WIDEST:
        return
    for kept in _KEPT:
        rows = run.fetch(
            "clusters/choice/surplus_columns",
            sides=validated.sides,
            clusters=validated.clusters,
            pairs=summaries.pairs,
            domains=table.domains,
            widest=_WIDEST,
            kept=kept,
            kept_of_each=_KEPT_OF_EACH_REGION,
        )
        if not (surplus := {number for (number,) in rows}):
            return
        yield replace(table, attributes=[a for a in table.attributes if a.number not in surplus])


def _note_left_out(run: Run, table: CodedTable, searched: CodedTable) -> None:
    if left_out := len(table.attributes) - len(searched.attributes):
        names = quoted_list([each.name for each in searched.attributes], 12)
        run.note(
            "So many columns go together that hardly a row matches them all, so the regions leave "
            f"out {plural(left_out, 'column')} and use {names}. To choose for yourself, name them "
            f"in {option('columns', ...)}."
        )
