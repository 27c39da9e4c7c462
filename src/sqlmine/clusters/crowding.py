"""Where dozens of noisy columns follow the same segments, regions on a few of them hold more rows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sqlmine.clusters.result import Workings
from sqlmine.clusters.summaries import Summaries
from sqlmine.clusters.table import Coded
from sqlmine.clusters.validation import Validated
from sqlmine.engine import Run
from sqlmine.errors import plural, quoted_list

_ENOUGH_COVERAGE = 0.1
_WIDEST = 16
_KEPT = (8, 6, 4)
_KEPT_OF_EACH_REGION = 3


def uncrowded(
    run: Run, table: Coded, search: Callable[[Coded], tuple[Workings, Validated]]
) -> tuple[Workings, Validated]:
    """Search all the columns, and then fewer, until the clusters cover enough rows."""
    searched = table
    workings, validated = search(table)
    for searched in _narrower_tables(run, table, workings.summaries, validated):
        workings, validated = search(searched)
        if validated.covered >= _ENOUGH_COVERAGE * (table.tuples.rows or 0):
            break
    _note_left_out(run, table, searched)
    return workings, validated


def _narrower_tables(
    run: Run, table: Coded, summaries: Summaries, validated: Validated
) -> Iterator[Coded]:
    """Ever fewer columns to search again, if regions were lost for spanning too many."""
    if len(summaries.self_joins) <= _WIDEST:
        return
    for kept in _KEPT:
        rows = run.fetch(
            "clusters/crowding_columns",
            sides=validated.sides,
            clusters=validated.dense,
            pairs=summaries.pairs,
            domains=table.domains,
            widest=_WIDEST,
            kept=kept,
            kept_of_each=_KEPT_OF_EACH_REGION,
        )
        if not (crowding := {number for (number,) in rows}):
            return
        yield replace(table, attributes=[a for a in table.attributes if a.number not in crowding])


def _note_left_out(run: Run, table: Coded, searched: Coded) -> None:
    if left_out := len(table.attributes) - len(searched.attributes):
        names = quoted_list([each.name for each in searched.attributes], 12)
        run.note(
            "So many columns go together that hardly a row matches them all, so the regions leave "
            f"out {plural(left_out, 'column')} and use {names}. To choose for yourself, name them "
            "in columns=."
        )
