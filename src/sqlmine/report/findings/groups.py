"""The findings of clusters, segments, the rows that they label, and STIRR's basins."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from sqlmine.clusters.model import Model
from sqlmine.errors import plural
from sqlmine.report.numbered import Numbered, Record
from sqlmine.report.sentences import (
    MOST_FINDINGS,
    Findings,
    Name,
    Sentence,
    listed,
    number,
    percent,
)
from sqlmine.results.result import Result

_MOST_SIDES = 12
_VALUES_AN_END = 5


def of_clusters(numbered: Numbered[Result]) -> Findings:
    model, clusters = Model.from_json(numbered.contents.model or {}), numbered.first(MOST_FINDINGS)
    sentences = [
        [
            f"Cluster {row['cluster']} has the {plural(row['count'], 'row')} "
            f"({percent(row['support'])}) where ",
            *_region(row["region"], model),
            f". That is {number(row['count'] / row['expected'])} times what chance would give."
            if row["expected"]
            else ".",
        ]
        for row in clusters
    ]
    lead = "A cluster is a combination of values that many more rows share than chance would give."
    if rest := model.rows - model.covered:
        found = "of those found, listed here or not" * bool(numbered.contents.refined_from)
        lead += (
            f" {plural(rest, 'row')} of {model.rows:,} ({percent(rest / model.rows)}) "
            f"{'is' if rest == 1 else 'are'} in no cluster{f' {found}' * bool(found)}: "
            "such rows are not wrong, but fit none of the combinations."
        )
    elif model.rows:
        lead += " Every row is in one of the clusters that were found."
    method = "A row may be in several clusters. To put every row in just one group, use segments."
    return Findings("Clusters", lead, sentences, method, [row.number for row in clusters])


def of_segments(numbered: Numbered[Result]) -> Findings:
    model, segments = Model.from_json(numbered.contents.model or {}), numbered.first(MOST_FINDINGS)

    def say(row: Record) -> Sentence:
        size = f" has {plural(row['count'], 'row')} ({percent(row['share'])})"
        if not row["region"]:
            return [_label("segment", row["segment"]), f"{size}, and no short description."]
        return [
            *(_label("segment", row["segment"]), f"{size}. In {percent(row['recall'])} of them, "),
            *_region(row["region"], model),
            f". Of all such rows, {percent(row['precision'])} are in this segment.",
        ]

    lead = "Every row is in one segment, with the rows that are most like it."
    numbers = [row.number for row in segments]
    return Findings("Segments", lead, list(map(say, segments)), numbers=numbers)


def of_assignment(numbered: Numbered[Result]) -> Findings:
    contents, rows = numbered.contents, len(numbered.result)
    stored = list(contents.columns.values())
    noun = "segment" if "segment" in stored else "cluster"
    sizes = numbered.run.peek(
        "report/findings/tally",
        table=contents.table,
        column=noun if noun in stored else stored[-1],
        is_list=False,
        names=None,
        most=MOST_FINDINGS,
    )
    sentences: list[Sentence] = [
        [
            f"{plural(count, 'row')} ({percent(count / rows)}) {'is' if count == 1 else 'are'} in ",
            Name(f"no {noun}") if label is None else _label(noun, label),
            ".",
        ]
        for label, _, count in sizes
    ]
    return Findings(f"Rows by {noun}", "Where the most rows went.", sentences)


def of_basins(numbered: Numbered[Result]) -> Findings:
    ends = numbered.best("basin_ends", 2 * _VALUES_AN_END * MOST_FINDINGS, each=_VALUES_AN_END)
    sentences: list[Sentence] = []
    for basin, rows in groupby(ends, lambda row: row["basin"]):
        sides: dict[bool, list[Name]] = {}
        for row in rows:
            name = Name(f"{row['attribute']}={row['value']}")
            sides.setdefault(row["weight"] > 0, []).append(name)
        one, *other = map(listed, sides.values())
        sentences.append(
            [f"Basin {basin} sets ", *one, " against ", *other[0], "."]
            if other
            else [f"In basin {basin} the heaviest values are ", *one, "."]
        )
    lead = "Basin 1 follows how common the values are. Each later one splits them into two camps."
    numbers = [row.number for row in ends]
    return Findings("Which values belong together", lead, sentences[:MOST_FINDINGS], "", numbers)


def _label(noun: str, label: object) -> Name:
    return Name(f"{noun.capitalize()} {label}" if str(label).isdigit() else label)


def _region(region: Mapping[str, Sequence[str]], model: Model) -> Sentence:
    words: list[str | Name] = []
    for column, values in list(region.items())[:_MOST_SIDES]:
        side = listed(map(Name, model.in_words(column, values)), "or")
        words += [", and " * bool(words) + f"{Name(column).text} is ", *side]
    more = len(region) - _MOST_SIDES
    return [*words, f", and so on for {plural(more, 'more column')}"] if more > 0 else words
