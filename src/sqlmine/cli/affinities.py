"""The command to try first: it needs no threshold."""

from typing import Any

import click

from sqlmine.cli.basket_options import shape_options, take_baskets
from sqlmine.cli.common import Input, from_source, limit_option, number
from sqlmine.cli.headings import command
from sqlmine.cli.mining_options import items_option
from sqlmine.results.result import Result
from sqlmine.rules.affinities.find import affinities


def _top(context: object, option: object, given: str) -> int | None:
    return None if given == "all" else int(click.INT(given))


@command("affinities")
@from_source
@shape_options
@click.option(
    "--top",
    default="20",
    show_default=True,
    callback=_top,
    metavar="N|all",
    help="How many sets to list, in each segment if --by is given.",
)
@click.option(
    "--apart", is_flag=True, help="List substitutes: pairs that meet far less often than expected."
)
@click.option(
    "--max-length", default=3, show_default=True, metavar="N", help="The most items in a set."
)
@click.option("--across", metavar="LEVEL", help="Only sets that span categories of this level.")
@click.option("--within", metavar="LEVEL", help="Only sets inside one category of this level.")
@items_option("--include", "Keep only sets with this item")
@items_option("--exclude", "Leave this item out")
@click.option(
    "--min-ratio",
    type=number,
    default="1.5",
    show_default=True,
    metavar="X",
    help="A set must be this many times as common as expected, or with --apart as rare.",
)
@click.option(
    "--min-count",
    default=10,
    show_default=True,
    metavar="N",
    help="The fewest baskets that hold a set, or with --apart the fewest expected.",
)
@click.option(
    "--min-customers",
    type=int,
    metavar="N",
    help="With --customer: the fewest different customers. The default is 10.",
)
@click.option(
    "--max-p",
    type=number,
    default="0.05",
    show_default=True,
    metavar="P",
    help="The highest p-value, after correction for the many sets that are tested.",
)
@limit_option
def find_affinities(given: Input, **options: Any) -> Result:
    """List what sells together, or what replaces what.

    \b
    Examples:
      sqlmine affinities orders.parquet --basket order_id --item product
      sqlmine affinities orders.parquet --basket order_id --item product --apart
      sqlmine affinities orders.parquet --basket order_id --item product \\
          --taxonomy products.csv --taxonomy-levels aisle --across aisle
    """
    baskets = take_baskets(given, options)
    return affinities(baskets, **options)


COMMANDS = (find_affinities,)
