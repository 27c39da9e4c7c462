"""The answer to a command that does not say how its baskets are stored."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import click

from sqlmine.baskets.likely_shape import Way, likely_shape
from sqlmine.baskets.misread_lines import misreading
from sqlmine.baskets.split_lines import other_separator
from sqlmine.baskets.written_lists import are_written_lists
from sqlmine.cli.common import Input
from sqlmine.cli.wording import shell_word
from sqlmine.engine import Run, engine_for
from sqlmine.errors import Error, quoted_list
from sqlmine.sources.source import Source
from sqlmine.sources.text.file import TextFile
from sqlmine.text import printable

_SHAPES = (
    "Say how the baskets are stored, with one of --basket with --item, --list, --slots, "
    "--all-slots, --columns, --all-columns, --flags, --all-flags or --lines."
)


class NoShape(click.ClickException):
    """Its message ends in a command, which nothing may follow."""


def no_shape(given: Input, chosen: Mapping[str, Any]) -> click.ClickException:
    """`chosen` are the command's other options."""
    source = Source.of(given.source, **given.reading)
    with Run(engine_for(source.con)) as run:
        seen, way = _look_at(run, source)
    typed = map(shell_word, click.get_current_context().obj)
    command = " ".join(["sqlmine", *typed, str(way), *_thresholds(chosen, way)])
    return NoShape(printable(f"{_SHAPES} {seen} Try: {command}"))


def _look_at(run: Run, source: Source) -> tuple[str, Way]:
    """A sentence about what the source has, and the likeliest way to read it."""
    file = None
    with suppress(Error):  # any real fault is met again as a table
        file = source.text_files(run)[0]
    if file is None:
        opened = source.open(run)
        return _columns(opened.types), likely_shape(opened)
    head = file.head[source.text.skip :]
    way = _way_for(run, source, file, head)
    if way.shape == "lines" or "header" in way.arguments or "skip" in way.arguments:
        return f"The first line is {''.join(head[:1]).strip()[:60]!r}.", way
    return _columns(source.open(run).types), way


def _way_for(run: Run, source: Source, file: TextFile, head: list[str]) -> Way:
    sep = "," if are_written_lists(head) else other_separator(head, ",") or ","
    found = misreading(run, source, file, sep)
    return found.way if found else Way.of_lines(sep)


def _columns(names: Mapping[str, str]) -> str:
    return f"The columns are {quoted_list(names, most=12)}."


def _thresholds(chosen: Mapping[str, Any], way: Way) -> list[str]:
    """Those that the command needs and lacks. A length keeps dense data from exploding."""
    added = []
    needs_support = click.get_current_context().command.name in ("itemsets", "rules", "compare")
    if needs_support and all(chosen.get(n) is None for n in ("min_support", "min_count", "top_k")):
        added.append(f"--min-support {0.1 if way.shape == 'columns' else 0.01}")
        added += ["--max-length 3"] * (chosen["max_length"] is None)
    if chosen.get("min_confidence", 0) is None:
        added.append("--min-confidence 0.25")
    return added
