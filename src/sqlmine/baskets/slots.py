"""A table with one item in each column, padded with blanks."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.baskets.contents import (
    ENOUGH_ROWS,
    Contents,
    contents_of,
    is_named_as_id,
    note_set_aside,
    series_among,
)
from sqlmine.baskets.entries import Entries, Roles
from sqlmine.baskets.shapes import columns_of_items, not_named, one_basket_a_row
from sqlmine.engine import Run
from sqlmine.errors import Error, quoted_list
from sqlmine.sources.opened import Opened
from sqlmine.sources.source import Source
from sqlmine.sources.types import is_integer, is_nested, is_text
from sqlmine.wording import either, option


@dataclass(frozen=True)
class Slots:
    columns: tuple[str, ...] | None

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        opened = source.open(run)
        roles = roles.among(opened)
        columns = columns_of_items(opened, self.columns, roles)
        if nested := [name for name in columns.values() if is_nested(opened.type_of(name))]:
            raise Error(f'The column "{nested[0]}" does not hold single items; name the slots.')
        if opened.is_ragged():
            raise Error(
                f"The lines of {opened.label} differ in length, so they are no table of slots; "
                f"read it with {either('from_lines', '--lines')}."
            )
        rows = roles.select(opened, columns)
        held = contents_of(opened, rows, columns)
        if held and not source.text.as_is:
            _refuse_other_shapes(opened, columns, held)
        reasons = _set_aside(run, columns, not_named(columns, self.columns), held)
        note_set_aside(run, {columns[alias]: reason for alias, reason in reasons.items()})
        types = {alias: opened.type_of(columns[alias]) for alias in columns if alias not in reasons}
        kept = {alias: held[alias] for alias in types if alias in held}
        if not source.text.as_is:
            _refuse_lists(columns, kept)
            _note_padding(run, columns, kept)
        item_type = _common_type(set(types.values()))
        items = run.sql.fragment(
            "baskets/shapes/slot_items",
            types=types,
            as_text=item_type == "VARCHAR",
            untidy=[] if opened.from_text else [alias for alias in types if is_text(types[alias])],
            pointed=_floats_by_padding(kept),
        )
        return one_basket_a_row(run, opened, roles, rows, items, item_type)


def _set_aside(
    run: Run, columns: Mapping[str, str], unnamed: list[str], held: Mapping[str, Contents]
) -> dict[str, str]:
    """Why each column that only a pattern or "all" brought in holds no items."""
    series = series_among(columns.values())
    strays = [alias for alias in unnamed if columns[alias] not in series]
    if strays and not run.engine.executes:
        raise Error(
            f"A dry run cannot see whether {quoted_list(columns[alias] for alias in strays)} "
            "holds items, or ids or counts; name the slots."
        )
    # Without a header every column is of one series, so its first is judged too.
    judged = [alias for alias in held if alias in strays or alias in unnamed[:1]]
    reasons = {
        alias: _why_no_slot(alias, columns[alias], held, is_stray=bool(series) and alias in strays)
        for alias in columns
        if alias in judged
    }
    found = {alias: reason for alias, reason in reasons.items() if reason}
    return found if len(found) < len(columns) else {}


def _why_no_slot(
    alias: str, name: str, held: Mapping[str, Contents], *, is_stray: bool
) -> str | None:
    own = held[alias]
    others = [held[other] for other in held if other != alias]
    among_words = 2 * sum(each.figures for each in others) < sum(each.filled for each in others)
    is_figures = own.figures == own.filled > 0 and not own.shared and among_words
    is_long = own.rows >= ENOUGH_ROWS
    if own.counts_cells and (is_figures or is_stray or is_long):
        return "a count"
    others_repeat = any(2 * each.values < each.filled for each in others)
    if is_named_as_id(name) or (own.is_unique and (is_figures or (is_long and others_repeat))):
        return "like an id"
    if is_figures or (is_stray and own.filled and (not own.shared or own.is_unique)):
        return "unlike the slots"
    return None


def _refuse_other_shapes(
    opened: Opened, columns: Mapping[str, str], held: Mapping[str, Contents]
) -> None:
    series = series_among(columns.values())
    names_of_items = sum(each.has_name_of for each in held.values())
    # Numbered names, such as 0 and 1, are items by chance more often than words are.
    if opened.from_text and names_of_items >= (len(held) / 2 if series else 1):
        raise Error(
            f"The first line of {opened.label} looks like a basket, not a header; pass "
            f"{option('header', False)}, or {option('as_is', True)} if it is the header."
        )
    flags = [each for each in held.values() if each.flags == each.filled > 0]
    says_no = any(each.falses for each in flags) or all(
        each.values == 1 < each.filled for each in flags
    )
    if len(flags) >= max(2, len(held) - 1) and says_no and not series:
        raise Error(
            f"The cells of {opened.label} say yes or no, and name no items; read it with "
            f"{either('from_flags', '--all-flags')}, or pass {option('as_is', True)} if they do."
        )


def _refuse_lists(columns: Mapping[str, str], slots: Mapping[str, Contents]) -> None:
    for alias, each in slots.items():
        if len(slots) == 1 and (each.separator or 2 * each.lists > each.filled):
            raise Error(
                f'The cells of "{columns[alias][:50]}" seem to hold several items each; read it with '
                f"{either('from_lists', '--list')}, or pass {option('as_is', True)} if each is one."
            )


def _note_padding(run: Run, columns: Mapping[str, str], slots: Mapping[str, Contents]) -> None:
    if padded := [columns[alias] for alias, each in slots.items() if 2 * each.falses > each.rows]:
        run.note(
            f'Most of "{padded[-1]}" is 0, a dash or a word such as none, which counts as an item. '
            f"If it only pads the rows, name it with {option('missing')}."
        )


def _common_type(types: set[str]) -> str:
    """Integers of one type stay so. All else is text, in which the float 7.0 is 7."""
    only, *others = types
    return only if is_integer(only) and not others else "VARCHAR"


def _floats_by_padding(held: Mapping[str, Contents]) -> list[str]:
    """pandas saves the number 7 as 7.0 in the columns that have blanks."""
    if any(each.whole < each.filled for each in held.values()):
        return []
    return [alias for alias, each in held.items() if each.rows > each.pointed == each.filled > 0]
