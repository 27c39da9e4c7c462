"""A file that is something else than one basket a line, and the way to read it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sqlmine.baskets.first_lines import FirstLines, id_before_colon
from sqlmine.baskets.likely_shape import Way, likely_shape
from sqlmine.baskets.split_lines import other_separator, table_separator
from sqlmine.baskets.written_lists import are_written_lists, is_written_list
from sqlmine.engine import Run, engine_for
from sqlmine.errors import Error
from sqlmine.sources.source import Source
from sqlmine.sources.text.file import TextFile


class Misreading(NamedTuple):
    cause: str
    way: Way


def misreading(
    run: Run, source: Source, file: TextFile, sep: str, skip_fields: int = 0
) -> Misreading | None:
    if not run.engine.executes:  # the file is on this machine, so a dry run can look at it too
        with Run(engine_for(None)) as looking:
            return misreading(looking, replace(source, con=None), file, sep, skip_fields)
    skip, name = source.text.skip, file.path.name
    if are_written_lists(file.head[skip:]):
        return _header_of_lists(file, skip)
    if ":" not in sep and (first := id_before_colon(file.head[skip:])):
        cause = (
            f'Each line of {name} starts with an id and a colon, such as "{first}". '
            f"Replace every colon by {sep!r}"
        )
        return Misreading(cause, Way.of_lines(sep).given(skip=skip, skip_fields=1))
    if other := table_separator(file.head[skip:], sep):
        table = FirstLines.of(run, file, other, skip, 0)
        if way := table and _as_table(run, source, header=table.has_header):
            return Misreading(f"{name} looks like a table with {other!r} between its columns", way)
    seen = FirstLines.of(run, file, sep, skip, skip_fields)
    if seen is None:
        return None

    def past(lines: int = 0, fields: int = 0) -> Way:
        """The way that leaves these out, and heeds what the rest shows."""
        rest = replace(source, text=replace(source.text, skip=skip + lines))
        divider = other_separator(file.head[skip + lines :], sep) or sep
        found = misreading(run, rest, file, divider, skip_fields + fields)
        way = Way.of_lines(divider).given(skip=skip + lines, skip_fields=skip_fields + fields)
        return found.way if found else way

    top = sep.join(seen.top).rstrip(sep)[:50]
    if seen.has_remarks or seen.has_title:
        cause = f'{name} starts with lines that are no baskets, such as "{top}"'
        return Misreading(
            cause, past(lines=seen.last_remark if seen.has_remarks else seen.top_place)
        )
    if seen.has_header:
        way = _as_table(run, source, header=True) or past(lines=seen.top_place)
        return Misreading(f'The first line of {name} ("{top}") looks like a header', way)
    if seen.is_table_of_flags:
        way = _as_table(run, source, header=not seen.items_in_top) or Way("flags")
        return Misreading(f"{name} looks like a table of 0 and 1, or of yes and no", way)
    if seen.is_quoted:
        way = Way("lists", {"items": f"column{skip_fields}", "sep": sep, "header": False})
        cause = f"The lines of {name} are in quotes, which makes one item of each"
        return Misreading(cause, way.given(skip=skip))
    if seen.has_floats_by_padding and not skip_fields:
        way = Way("slots", {"header": False}).given(skip=skip)
        return Misreading(f"{name} is a table with blanks, in which 7 may be written as 7.0", way)
    if seen.lead:
        is_table = seen.is_rectangle and seen.leads < seen.lines and not skip_fields
        way = (is_table and _as_table(run, source, header=False)) or past(fields=1)
        return Misreading(f"Each line of {name} starts with {seen.lead}", way)
    return None


def _header_of_lists(file: TextFile, skip: int) -> Misreading | None:
    """A first line that alone is no list. As a cell of CSV, a list may be in quotes."""
    first, *others = (line.strip().strip('"') for line in file.head[skip:])
    if first and not is_written_list(first) and all(map(is_written_list, filter(None, others))):
        cause = f'The first line of {file.path.name} ("{first[:50]}") looks like a header'
        return Misreading(cause, Way("lines").given(skip=skip + 1))
    return None


def _as_table(run: Run, source: Source, *, header: bool) -> Way | None:
    """None if it is no table, as where its lines differ in length."""
    with suppress(Error):
        text = replace(source.text, header=header, as_is=True)
        opened = replace(source, where=None, text=text).open(run)
        way = likely_shape(opened)
        if len(opened.types) > 1 or way.shape == "lists":
            unusual = {} if header else {"header": False}
            return Way(way.shape, {**way.arguments, **unusual}).given(skip=source.text.skip)
    return None
