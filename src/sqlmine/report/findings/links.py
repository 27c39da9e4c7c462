"""The sentences that rules, itemsets and partners share."""

from collections.abc import Callable, Sequence

from sqlmine.errors import plural
from sqlmine.report.findings.choosing import Chosen
from sqlmine.report.numbered import Record
from sqlmine.report.sentences import Sentence, number, percent


def link(row: Record, first: str, second: str, unit: str) -> Sentence:
    """How often the items of one column bring those of another."""
    if not (row["count"] and row["lift"]):
        return [
            *(f"No {unit} that counts has ", *row.said(first)),
            *(" together with ", *row.said(second), "."),
        ]
    return [
        *(f"{percent(row['confidence'])} of the {unit}s with ", *row.said(first)),
        *(" also have ", *row.said(second)),
        f", against {percent(round(row['confidence'] / row['lift'], 12))} of all {unit}s. "
        f"That is {number(row['lift'])} times as often, and rests on {behind(row, unit)}.",
    ]


def behind(row: Record, unit: str) -> str:
    has_customers = "customers" in row.contents.own_columns
    people = f" of {plural(row['customers'], 'customer')}" if has_customers else ""
    return plural(row["count"], unit) + people


def in_segments(chosen: Sequence[Chosen], say: Callable[[Record], Sentence]) -> list[Sentence]:
    def elsewhere(others: int) -> list[str]:
        return [f" The same link shows in {plural(others, 'other segment')}."] * bool(others)

    return [
        [*each.record.segment, *say(each.record), *elsewhere(each.segments - 1)] for each in chosen
    ]
