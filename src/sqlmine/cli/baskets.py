"""The commands that mine baskets."""

from dataclasses import replace
from typing import Any

import click

from sqlmine.baskets.baskets import Baskets
from sqlmine.cli.basket_options import shape_options, take_baskets
from sqlmine.cli.common import Input, from_source, limit_option, pairs
from sqlmine.cli.headings import command
from sqlmine.cli.mining_options import (
    confidence_options,
    itemset_options,
    rule_options,
    threshold_options,
)
from sqlmine.itemsets.apriori import apriori
from sqlmine.itemsets.baskets_with import baskets_with
from sqlmine.itemsets.result import Itemsets
from sqlmine.plain import dialect_named, refuse_foreign_files, refuse_uncovered
from sqlmine.results.result import Result
from sqlmine.rules.comparison import compare
from sqlmine.rules.recommending.request import SCORES
from sqlmine.rules.request import RULE_OPTIONS, RuleRequest
from sqlmine.rules.result import Rules

_saved_rules = click.option(
    "--rules", required=True, metavar="SOURCE", help="Rules saved with -o or --into."
)
_fallback = click.option("--fallback", is_flag=True, help="Fill a short list with best-sellers.")
_top = click.option(
    "--top", default=5, show_default=True, metavar="N", help="How many items to list for each."
)


@command()
@from_source
@shape_options
@itemset_options
def itemsets(given: Input, **options: Any) -> Result:
    """List the sets of items that are often in one basket.

    \b
    Examples:
      sqlmine itemsets orders.parquet --basket order_id --item product --min-support 0.01
      sqlmine itemsets sales.lines --db shop.duckdb --basket order_id --item product --top-k 20
      sqlmine itemsets baskets.txt --lines --min-count 50 --max-length 3 --dry-run
    """
    return _mine(take_baskets(given, options), {}, **options)


@command()
@from_source
@shape_options
@itemset_options
@rule_options
def rules(given: Input, **options: Any) -> Result:
    """List the rules "baskets with these items also have those".

    \b
    Examples:
      sqlmine rules orders.parquet --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5 -o rules.parquet
      sqlmine rules sales.lines --basket order_id --item product --min-support 0.01 \\
          --min-confidence 0.5 --max-length 2 --plain-sql rules.sql --dialect postgres
      sqlmine rules survey.csv --all-columns --min-support 0.05 --min-confidence 0.8 \\
          --consequent-column churned --max-p 0.05 --drop-redundant
    """
    baskets = take_baskets(given, options)
    asked = {name: options.pop(name) for name in RULE_OPTIONS}
    RuleRequest.of(baskets.roles.mass, **asked)  # so that a slip is refused before the mining
    return _mine(baskets, asked, **options).rules(**asked)


@command()
@from_source
@shape_options
@_saved_rules
@_top
@click.option(
    "--score",
    type=click.Choice(SCORES),
    default=SCORES[0],
    show_default=True,
    help="Rank by the best rule's confidence, or by the sum of the evidence of all that match.",
)
@_fallback
def recommend(
    given: Input, rules: str, top: int, score: str, fallback: bool, **options: Any
) -> Result:
    """Suggest items for each cart in SOURCE, from saved rules.

    \b
    Example:
      sqlmine recommend carts.parquet --basket cart_id --item product --rules rules.parquet
    """
    carts = take_baskets(given, options)
    return Rules.load(rules, con=given.con).recommend(
        carts, top=top, score=score, fallback=fallback
    )


@command()
@from_source
@shape_options
@_saved_rules
@click.option("--top", default=10, show_default=True, metavar="N", help="The length of each list.")
@click.option("--seed", default=0, show_default=True, metavar="N", help="Chooses the hidden items.")
@_fallback
def evaluate(
    given: Input, rules: str, top: int, seed: int, fallback: bool, **options: Any
) -> Result:
    """Measure how well saved rules recommend.

    One item of each basket in SOURCE is hidden, and the rules must offer it.

    \b
    Example:
      sqlmine evaluate june.parquet --basket order_id --item product --rules may_rules.parquet
    """
    baskets = take_baskets(given, options)
    return Rules.load(rules, con=given.con).evaluate(baskets, top=top, seed=seed, fallback=fallback)


@command()
@from_source
@_top
def partners(given: Input, top: int) -> Result:
    """List each item's top partners, from the saved rules in SOURCE.

    \b
    Example:
      sqlmine partners rules.parquet --top 3 -o bought_together.csv
    """
    return Rules.load(given.source, **given.reading).partners(top=top)


@command()
@from_source
@shape_options
@_saved_rules
def recount(given: Input, rules: str, **options: Any) -> Result:
    """Count saved rules again in the baskets of SOURCE.

    \b
    Example:
      sqlmine recount holdout.parquet --basket order_id --item product --rules rules.parquet
    """
    return Rules.load(rules, con=given.con).recount(take_baskets(given, options))


@command("compare")
@from_source
@shape_options
@click.option(
    "--after", metavar="SOURCE", help="The source of the later period. The default is SOURCE."
)
@click.option(
    "--after-where", metavar="SQL", help="The rows of the later period. The default is --where."
)
@threshold_options
@confidence_options
@limit_option
def compare_periods(
    given: Input, after: str | None, after_where: str | None, **options: Any
) -> Result:
    """Compare the rules of two periods.

    Each rule has its true counts in both, even where it is under a threshold.

    \b
    Example:
      sqlmine compare may.parquet --after june.parquet --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5
    """
    if after is None and after_where is None:
        raise click.UsageError("Name the later period with --after or --after-where.")
    before = take_baskets(given, options)
    source = before.source
    later = replace(source, target=after or source.target, where=after_where or source.where)
    return compare(before, replace(before, source=later), **options)


@command("baskets")
@from_source
@shape_options
@click.option(
    "--include",
    multiple=True,
    required=True,
    metavar="ITEM",
    help="An item that the baskets must hold. Repeat it for more items.",
)
@click.option(
    "--segment", multiple=True, callback=pairs, metavar="COLUMN=VALUE", help="Only in this segment."
)
def baskets_with_items(
    given: Input, include: tuple[str, ...], segment: dict[str, str], **options: Any
) -> Result:
    """Show the baskets behind an itemset or a rule.

    \b
    Example:
      sqlmine baskets orders.parquet --basket order_id --item product --include tea --include milk
    """
    return baskets_with(take_baskets(given, options), include, segment=segment)


def _mine(
    baskets: Baskets,
    rules_asked: dict[str, Any],
    levels: bool,
    dry_run: bool,
    plain_dialect: str | None = None,
    **options: Any,
) -> Itemsets:
    if plain_dialect is not None:  # refuse before the mining, not after it
        target = dialect_named(plain_dialect)
        refuse_uncovered(baskets, options | rules_asked, target)
        refuse_foreign_files(baskets.source, target)
    found = apriori(baskets, dry_run=dry_run, **options)
    if levels:
        click.echo(f"\n{found.levels_table()}\n", err=True)
    return found


COMMANDS = (
    itemsets,
    rules,
    recommend,
    evaluate,
    partners,
    recount,
    compare_periods,
    baskets_with_items,
)
