"""Help that lists a command's many options under headings."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any

import click


class Heading(Enum):
    """In the order of the help. A command's own options come before them all."""

    SHAPE = "How the baskets are stored (give one way, or none to get a suggestion)"
    THRESHOLDS = "Thresholds"
    ITEMSETS = "Which itemsets to keep"
    RULES = "Which rules to keep"
    CHANCE = "Testing rules against chance"
    BASKETS = "More about each basket"
    ITEMS = "Names and categories of the items"
    SOURCE = "Which rows to read"
    FILES = "Text files and workbooks"
    OUTPUT = "Output"
    SQL = "Seeing the SQL"
    ENGINE = "Engine and limits"

    def option(self, *spellings: str, **settings: Any) -> Callable[..., Any]:
        return click.option(*spellings, cls=_Option, heading=self, **settings)


class _Option(click.Option):
    def __init__(self, *spellings: Any, heading: Heading, **settings: Any) -> None:
        super().__init__(*spellings, **settings)
        self.heading = heading


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[Heading | None, list[tuple[str, str]]] = {
            heading: [] for heading in (None, *Heading)
        }
        for each in self.params:  # which leaves out --help itself
            if isinstance(each, click.Option) and (record := each.get_help_record(ctx)):
                sections[getattr(each, "heading", None)].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading.value if heading else "Options"):
                    formatter.write_dl(records)


command = partial(click.command, cls=_Command)
