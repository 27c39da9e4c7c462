"""The options that say which itemsets and rules to mine."""

from collections.abc import Callable
from typing import Any

import click

from sqlmine.baskets.item_columns import Column
from sqlmine.cli.common import (
    Decorator,
    limit_option,
    number,
    options,
    pairs,
)
from sqlmine.cli.headings import Heading
from sqlmine.itemsets.request import KINDS, WAYS_OF_COUNTING
from sqlmine.rules.request import CORRECTIONS


def items_option(
    flag: str, meaning: str, option: Callable[..., Decorator] = click.option
) -> Decorator:
    return option(
        flag,
        multiple=True,
        metavar="ITEM",
        callback=lambda context, _, given: (*given, *context.meta.get(flag, ())) or None,
        help=f"{meaning}. Repeat it for more items.",
    )


def items_or_columns_options(
    heading: Heading, flag: str, meaning: str, of_column: str
) -> Callable[..., Any]:
    """Whole columns have an option of their own, so that any text can name an item."""

    def keep(context: click.Context, _: object, given: tuple[str, ...]) -> None:
        context.meta[flag] = tuple(map(Column, given))

    return options(
        items_option(flag, meaning, heading.option),
        heading.option(
            f"{flag}-column",
            multiple=True,
            is_eager=True,
            expose_value=False,
            metavar="COLUMN",
            callback=keep,
            help=f"{of_column}.",
        ),
    )


def _minimums(
    context: object, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, float] | None:
    read = click.types.FuncParamType(number)
    return {name: read(least) for name, least in pairs(context, option, given).items()} or None


threshold_options = options(
    Heading.THRESHOLDS.option(
        "--min-support",
        type=number,
        metavar="SHARE",
        help="The least share of baskets that hold an itemset, such as 0.01. sqlmine profile "
        "suggests one.",
    ),
    Heading.THRESHOLDS.option(
        "--min-count",
        type=int,
        metavar="N",
        help="The least number of baskets that hold an itemset.",
    ),
    Heading.THRESHOLDS.option(
        "--max-length", type=int, metavar="N", help="The most items in an itemset."
    ),
)

itemset_options = options(
    threshold_options,
    Heading.THRESHOLDS.option(
        "--min-customers",
        type=int,
        metavar="N",
        help="With --customer: the fewest different customers.",
    ),
    Heading.ITEMSETS.option(
        "--min-length", default=1, metavar="N", help="The fewest items in an itemset."
    ),
    Heading.ITEMSETS.option(
        "--kind",
        type=click.Choice(KINDS),
        default="all",
        help="Closed itemsets have no superset with the same count, maximal ones no frequent "
        "superset, and generators no subset with the same count.",
    ),
    Heading.THRESHOLDS.option(
        "--top-k",
        type=int,
        metavar="K",
        help="Keep the K most frequent itemsets, in place of --min-support.",
    ),
    items_or_columns_options(
        Heading.ITEMSETS,
        "--include",
        "Keep only itemsets with this item",
        "Keep only itemsets with some item of this column",
    ),
    items_or_columns_options(
        Heading.ITEMSETS,
        "--exclude",
        "Leave this item out",
        "Leave all the items of this column out",
    ),
    Heading.ENGINE.option(
        "--counting",
        type=click.Choice(WAYS_OF_COUNTING),
        default="auto",
        help="Force one way of counting. All give the same result.",
    ),
    limit_option,
    Heading.SQL.option(
        "--levels", is_flag=True, help="Show on standard error how many candidates each level had."
    ),
    Heading.SQL.option(
        "--dry-run",
        is_flag=True,
        help="Print the SQL script without reading the rows. It needs --max-length.",
    ),
    Heading.SQL.option(
        "--plain-sql",
        "plain_file",
        metavar="FILE",
        help="Save the search as one readable SELECT, in any --dialect. A dash (-) prints it.",
    ),
)

confidence_options = options(
    Heading.THRESHOLDS.option(
        "--min-confidence",
        type=number,
        metavar="SHARE",
        help="Of the baskets with the left side of a rule, the least share that also have the "
        "right side. It is required.",
    ),
    Heading.THRESHOLDS.option(
        "--min-lift",
        type=number,
        metavar="X",
        help="The least lift: how many times as common the right side is with the left side as "
        "overall.",
    ),
    Heading.RULES.option(
        "--max-consequent", type=int, metavar="N", help="The most items on the right side."
    ),
)

rule_options = options(
    confidence_options,
    Heading.RULES.option(
        "--max-antecedent", type=int, metavar="N", help="The most items on the left side."
    ),
    items_or_columns_options(
        Heading.RULES,
        "--antecedent",
        "Allow only this item on the left side",
        "Allow the items of this column on the left side",
    ),
    items_or_columns_options(
        Heading.RULES,
        "--consequent",
        "Allow only this item on the right side",
        "Allow the items of this column on the right side",
    ),
    Heading.RULES.option(
        "--minimums",
        multiple=True,
        callback=_minimums,
        metavar="MEASURE=X",
        help="The least value of any other measure, such as zhang=0.5.",
    ),
    Heading.CHANCE.option(
        "--max-p",
        type=number,
        metavar="P",
        help="Keep a rule only if its p-value by Fisher's test, after correction, is at most this.",
    ),
    Heading.CHANCE.option(
        "--correction",
        type=click.Choice(CORRECTIONS),
        help="How to correct for testing many rules. The default is holm.",
    ),
    Heading.CHANCE.option(
        "--tests",
        type=int,
        metavar="N",
        help="The number of tests to correct for. The default is that of all possible rules.",
    ),
    Heading.RULES.option(
        "--drop-redundant",
        is_flag=True,
        help="Drop a rule if one with fewer items on the left is as confident.",
    ),
)
