"""The options that say how baskets are stored."""

from typing import Any

import click

from sqlmine.baskets.baskets import Baskets
from sqlmine.cli.common import (
    Input,
    bins_option,
    names,
    options,
)
from sqlmine.cli.first_try import no_shape
from sqlmine.cli.headings import Heading
from sqlmine.cli.wording import option_of

_SHAPES = (
    "item",
    "items",
    "slots",
    "all_slots",
    "columns",
    "all_columns",
    "flags",
    "all_flags",
    "lines",
)


shape_options = options(
    Heading.SHAPE.option(
        "--basket",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="With --item: the column that says which basket a row is in. Write a key of two "
        "columns as a,b.",
    ),
    Heading.SHAPE.option(
        "--item",
        metavar="COLUMN",
        help="Each row is one item of a basket, and this column holds the item.",
    ),
    Heading.SHAPE.option(
        "--list",
        "items",
        metavar="COLUMN",
        help="Each row is a basket, and this column holds a list of its items.",
    ),
    Heading.SHAPE.option(
        "--slots",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="Each row is a basket, with one item in each of these columns, such as 'Item*'.",
    ),
    Heading.SHAPE.option("--all-slots", is_flag=True, help="The same, with every column."),
    Heading.SHAPE.option(
        "--columns",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="Each row is a basket, and its values in these columns are the items, such as "
        "plan=pro.",
    ),
    Heading.SHAPE.option("--all-columns", is_flag=True, help="The same, with every column."),
    Heading.SHAPE.option(
        "--flags",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="Each row is a basket, and each of these columns says whether it has that item.",
    ),
    Heading.SHAPE.option("--all-flags", is_flag=True, help="The same, with every column."),
    Heading.SHAPE.option("--lines", is_flag=True, help="Each line of a text file is a basket."),
    Heading.SHAPE.option(
        "--sep",
        metavar="TEXT",
        help="With --list or --lines: the text between two items. Write a tab as \\t.",
    ),
    Heading.SHAPE.option(
        "--skip-fields",
        type=int,
        metavar="N",
        help="With --lines: how many fields at the start of a line, such as an id, are no items.",
    ),
    Heading.BASKETS.option(
        "--attributes",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="With --item or --list: columns of the whole basket that become items too, such as "
        "weekday=Sat.",
    ),
    bins_option(
        "With --columns or --attributes: cut continuous numbers and dates into N ranges.",
        Heading.BASKETS.option,
    ),
    Heading.BASKETS.option(
        "--by",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="Mine each value of these columns, such as each store, by itself.",
    ),
    Heading.BASKETS.option(
        "--weight", metavar="COLUMN", help="How much each basket counts for in a support."
    ),
    Heading.BASKETS.option(
        "--value",
        metavar="COLUMN",
        help="An amount, such as revenue, to sum for each itemset or rule.",
    ),
    Heading.BASKETS.option(
        "--customer",
        metavar="COLUMN",
        help="Whose basket it is. Results then count the different customers too.",
    ),
    Heading.ITEMS.option(
        "--name", metavar="COLUMN", help="The column with each item's name, for results to show."
    ),
    Heading.ITEMS.option(
        "--names",
        metavar="SOURCE",
        help="The table that has the --name column, if SOURCE does not.",
    ),
    Heading.ITEMS.option(
        "--names-item",
        metavar="COLUMN",
        help="The item column of --names, if it has another name than --item.",
    ),
    Heading.ITEMS.option(
        "--taxonomy", metavar="SOURCE", help="A table with the categories of each item."
    ),
    Heading.ITEMS.option(
        "--taxonomy-item",
        metavar="COLUMN",
        help="The item column of --taxonomy, if it has another name than --item.",
    ),
    Heading.ITEMS.option(
        "--taxonomy-levels",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="The category columns of --taxonomy, from narrow to wide.",
    ),
    Heading.ITEMS.option(
        "--at",
        metavar="COLUMN",
        help="Replace the items by their categories in this column. Otherwise items and categories"
        " are mined together.",
    ),
)


def take_baskets(given: Input, chosen: dict[str, Any]) -> Baskets:
    """The baskets that the shape options describe; those options leave `chosen`."""
    item = chosen["item"]
    baskets = _named(given, chosen)
    source, key, levels, at = (
        chosen.pop(n) for n in ("taxonomy", "taxonomy_item", "taxonomy_levels", "at")
    )
    if source is None and not (key or levels or at):
        return baskets
    if source is None or not (key or item) or not (levels or at):
        raise click.UsageError(
            "A taxonomy needs --taxonomy, --taxonomy-item, and --taxonomy-levels or --at."
        )
    return baskets.with_taxonomy(
        source, key or item, levels or at, at=at, con=given.con, encoding=given.reading["encoding"]
    )


def _named(given: Input, chosen: dict[str, Any]) -> Baskets:
    source, key, name = (chosen.pop(n) for n in ("names", "names_item", "name"))
    item = key or chosen["at"] or chosen["item"]
    if source is None and key is None and (name is None or chosen["item"]):
        return _shaped(given, chosen, name)
    if source is None or item is None or name is None:
        raise click.UsageError(
            "Names need --name with --item, or a table of them: --names, --names-item and --name."
        )
    reading = {"con": given.con, "encoding": given.reading["encoding"]}
    return _shaped(given, chosen, None).with_names(source, item, name, **reading)


def _shaped(given: Input, chosen: dict[str, Any], item_name: str | None) -> Baskets:
    shapes = {name: chosen.pop(name) for name in _SHAPES}
    skip_fields = chosen.pop("skip_fields")
    basket, sep, bins, attributes = (chosen.pop(n) for n in ("basket", "sep", "bins", "attributes"))
    common = given.reading | {name: chosen.pop(name) for name in ("by", "weight", "value")}
    common |= {} if (customer := chosen.pop("customer")) is None else {"customer": customer}
    named = [name for name, value in shapes.items() if value not in (None, False)]
    _require_one_shape(named, keyed=basket is not None)
    if not named:
        raise no_shape(given, chosen)
    if (
        chosen.get("min_confidence", 0) is None
    ):  # only now, so that a first try gets a whole command
        raise click.UsageError("Missing option '--min-confidence'.")
    shape = named[0].removeprefix("all_")
    if sep is not None and shape not in ("items", "lines"):
        raise click.UsageError(
            "--sep goes with --list or --lines; a table's separator is found by itself."
        )
    if skip_fields is not None and shape != "lines":
        raise click.UsageError("--skip-fields goes with --lines.")
    if attributes is not None and shape not in ("item", "items"):
        raise click.UsageError("--attributes goes with --item or --list.")
    if bins is not None and shape != "columns" and attributes is None:
        raise click.UsageError("--bins goes with --columns, --all-columns or --attributes.")
    if attributes is not None:
        common |= {"attributes": attributes, "bins": bins}
    sep = "\t" if sep == "\\t" else sep
    if shape == "item":
        common |= {} if item_name is None else {"name": item_name}
        return Baskets.from_rows(given.source, basket, shapes["item"], **common)
    if shape == "items":
        return Baskets.from_lists(given.source, shapes["items"], sep, basket=basket, **common)
    if shape == "columns":
        return Baskets.from_columns(
            given.source, shapes["columns"], bins=bins, basket=basket, **common
        )
    if shape == "slots":
        return Baskets.from_slots(given.source, shapes["slots"], basket=basket, **common)
    if shape == "flags":
        return Baskets.from_flags(given.source, shapes["flags"], basket=basket, **common)
    if basket is not None:
        raise click.UsageError("With --lines a line is a basket; leave out --basket.")
    common |= {"skip_fields": skip_fields} if skip_fields else {}
    return Baskets.from_lines(given.source, sep, **common)


def _require_one_shape(named: list[str], *, keyed: bool) -> None:
    if len(named) > 1:
        first, second, *_ = ("--list" if name == "items" else option_of(name) for name in named)
        raise click.UsageError(f"{first} and {second} are two ways to store baskets; give one.")
    if named == ["item"] and not keyed:
        raise click.UsageError("--item needs --basket, the column that says which basket it is in.")
    if keyed and not named:
        raise click.UsageError("--basket needs --item, the column that names the items.")
