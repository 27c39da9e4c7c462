"""The options that say how baskets are stored, and what to mine from them."""

from collections.abc import Callable
from typing import Any

import click

from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.item_columns import Column
from sqlmine.cli.common import Input, bins_option, limit_option, names, number, options, pairs
from sqlmine.cli.first_try import no_shape
from sqlmine.cli.wording import option_of
from sqlmine.itemsets.request import KINDS, WAYS_OF_COUNTING
from sqlmine.rules.request import CORRECTIONS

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


def items_option(flag: str, meaning: str) -> Callable[..., Any]:
    return click.option(
        flag,
        multiple=True,
        metavar="ITEM",
        callback=lambda context, _, given: (*given, *context.meta.get(flag, ())) or None,
        help=f"{meaning}; repeat it.",
    )


def items_or_columns_options(flag: str, meaning: str, of_column: str) -> Callable[..., Any]:
    """Whole columns have an option of their own, so that any text can name an item."""

    def keep(context: click.Context, _: object, given: tuple[str, ...]) -> None:
        context.meta[flag] = tuple(map(Column, given))

    return options(
        items_option(flag, meaning),
        click.option(
            f"{flag}-column",
            multiple=True,
            is_eager=True,
            expose_value=False,
            metavar="COLUMN",
            callback=keep,
            help=f"{of_column}; repeat it.",
        ),
    )


def _minimums(
    context: object, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, float] | None:
    read = click.types.FuncParamType(number)
    return {name: read(least) for name, least in pairs(context, option, given).items()} or None


shape_options = options(
    click.option(
        "--basket",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="The basket key: a, or a,b.",
    ),
    click.option("--item", metavar="COLUMN", help="A row is one item of a basket: this column."),
    click.option(
        "--list",
        "items",
        metavar="COLUMN",
        help="A row is a basket, with its items in this column.",
    ),
    click.option(
        "--slots",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="A row is a basket, with one item in each of these columns, such as 'Item*'.",
    ),
    click.option("--all-slots", is_flag=True, help="As --slots, with every column."),
    click.option(
        "--columns",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="A row is a basket of column=value items.",
    ),
    click.option("--all-columns", is_flag=True, help="As --columns, with every column."),
    click.option(
        "--flags",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="A row is a basket of its true columns.",
    ),
    click.option("--all-flags", is_flag=True, help="As --flags, with every column."),
    click.option("--lines", is_flag=True, help="A line of a text file is a basket."),
    click.option(
        "--sep", metavar="TEXT", help="What divides items, for --list and --lines; \\t is a tab."
    ),
    click.option(
        "--skip-fields",
        type=int,
        metavar="N",
        help="With --lines: fields that start each line and are no items.",
    ),
    click.option(
        "--attributes",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="With --item or --list: a basket's own columns, as column=value items.",
    ),
    bins_option("With --columns or --attributes: cut continuous numbers and dates into ranges."),
    click.option(
        "--by", multiple=True, callback=names, metavar="COLUMNS", help="Mine each segment apart."
    ),
    click.option("--weight", metavar="COLUMN", help="Each basket's weight."),
    click.option("--value", metavar="COLUMN", help="An amount to sum for each itemset or rule."),
    click.option("--customer", metavar="COLUMN", help="Whose basket it is; counts the customers."),
    click.option("--name", metavar="COLUMN", help="What each item is called, for results to show."),
    click.option("--names", metavar="SOURCE", help="A table with that column, if SOURCE lacks it."),
    click.option(
        "--names-item", metavar="COLUMN", help="Its item column; named as --item by default."
    ),
    click.option("--taxonomy", metavar="SOURCE", help="A table with the categories of each item."),
    click.option(
        "--taxonomy-item", metavar="COLUMN", help="Its item column; named as --item by default."
    ),
    click.option(
        "--taxonomy-levels",
        multiple=True,
        callback=names,
        metavar="COLUMNS",
        help="Its categories, narrow to wide.",
    ),
    click.option(
        "--at", metavar="COLUMN", help="Mine this level alone, not items and all levels together."
    ),
)

threshold_options = options(
    click.option(
        "--min-support",
        type=number,
        metavar="SHARE",
        help="The least share of baskets, such as 0.01.",
    ),
    click.option("--min-count", type=int, metavar="N", help="The least number of baskets."),
    click.option("--max-length", type=int, metavar="N", help="The most items in an itemset."),
)

itemset_options = options(
    threshold_options,
    click.option("--min-customers", type=int, metavar="N", help="The fewest different customers."),
    click.option("--min-length", default=1, metavar="N", help="The fewest items in an itemset."),
    click.option("--kind", type=click.Choice(KINDS), default="all", help="Which itemsets to list."),
    click.option("--top-k", type=int, metavar="K", help="The K most frequent; needs no threshold."),
    items_or_columns_options(
        "--include", "An item that every itemset has", "A column of which every itemset has an item"
    ),
    items_or_columns_options(
        "--exclude", "An item that no itemset has", "A column of which no itemset has an item"
    ),
    click.option(
        "--counting",
        type=click.Choice(WAYS_OF_COUNTING),
        default="auto",
        help="Force a way of counting.",
    ),
    limit_option,
    click.option(
        "--levels", is_flag=True, help="Show the candidates of each level on standard error."
    ),
    click.option(
        "--dry-run", is_flag=True, help="Print the SQL script without scanning; needs --max-length."
    ),
    click.option(
        "--plain-sql",
        "plain_file",
        metavar="FILE",
        help="Save the search as one readable SELECT, for any --dialect; - prints it.",
    ),
)

confidence_options = options(
    click.option(
        "--min-confidence",
        type=number,
        metavar="SHARE",
        help="The least confidence; required.",
    ),
    click.option("--min-lift", type=number, metavar="X", help="The least lift."),
    click.option("--max-consequent", type=int, metavar="N", help="The most items in a consequent."),
)

rule_options = options(
    confidence_options,
    click.option(
        "--max-antecedent", type=int, metavar="N", help="The most items in an antecedent."
    ),
    items_or_columns_options(
        "--antecedent", "An item allowed in antecedents", "A column whose items are allowed there"
    ),
    items_or_columns_options(
        "--consequent", "An item allowed in consequents", "A column whose items are allowed there"
    ),
    click.option(
        "--minimums",
        multiple=True,
        callback=_minimums,
        metavar="MEASURE=X",
        help="Such as zhang=0.5.",
    ),
    click.option(
        "--max-p", type=number, metavar="P", help="The highest corrected p-value of Fisher's test."
    ),
    click.option(
        "--correction", type=click.Choice(CORRECTIONS), help="For many tests; holm by default."
    ),
    click.option(
        "--tests",
        type=int,
        metavar="N",
        help="The tests to correct for; all possible rules by default.",
    ),
    click.option(
        "--drop-redundant", is_flag=True, help="Drop rules that a simpler one does as well as."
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
    return Baskets.from_lines(given.source, "," if sep is None else sep, **common)


def _require_one_shape(named: list[str], *, keyed: bool) -> None:
    if len(named) > 1:
        first, second, *_ = ("--list" if name == "items" else option_of(name) for name in named)
        raise click.UsageError(f"{first} and {second} are two ways to store baskets; give one.")
    if named == ["item"] and not keyed:
        raise click.UsageError("--item needs --basket, the column that says which basket it is in.")
    if keyed and not named:
        raise click.UsageError("--basket needs --item, the column that names the items.")
