"""The command to run before choosing a threshold."""

from typing import Any

from sqlmine.cli.basket_options import shape_options, take_baskets
from sqlmine.cli.common import Input, from_source
from sqlmine.cli.headings import command
from sqlmine.itemsets.profile import profile
from sqlmine.results.result import Result


@command("profile")
@from_source
@shape_options
def describe(given: Input, **options: Any) -> Result:
    """Describe the baskets, and suggest a first --min-support.

    \b
    Example:
      sqlmine profile orders.parquet --basket order_id --item product
    """
    return profile(take_baskets(given, options))


COMMANDS = (describe,)
