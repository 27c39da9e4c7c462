"""A file that is something else than one basket a line, and the way to read it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sqlmine.baskets.first_lines import FirstLines
from sqlmine.baskets.likely_shape import Way, likely_shape
from sqlmine.baskets.split_lines import other_separator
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
        way = Way("lists", {"items": "column0", "sep": sep, "header": False}).given(skip=skip)
        return Misreading(f"The lines of {name} are in quotes, which makes one item of each", way)
    if seen.lead:
        is_table = seen.is_rectangle and seen.leads < seen.lines and not skip_fields
        way = (is_table and _as_table(run, source, header=False)) or past(fields=1)
        return Misreading(f"Each line of {name} starts with {seen.lead}", way)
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
