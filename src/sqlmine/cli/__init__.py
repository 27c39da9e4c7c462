"""The command line: each command parses its options and calls the library."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack

import click

from sqlmine.cli import baskets, clusters, generate, profile
from sqlmine.cli.wording import Wording
from sqlmine.errors import Error
from sqlmine.text import printable


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="sqlmine")
def cli() -> None:
    """Find frequent itemsets, association rules and clusters inside the database.

    \b
    Examples:
      sqlmine rules orders.parquet --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5
      sqlmine clusters customers --db shop.duckdb
    """


for command in (*profile.COMMANDS, *baskets.COMMANDS, *clusters.COMMANDS, *generate.COMMANDS):
    cli.add_command(command)


class _Notes(logging.Handler):
    def __init__(self, wording: Wording) -> None:
        super().__init__()
        self._wording = wording

    def emit(self, record: logging.LogRecord) -> None:
        clear_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
        click.echo(f"{clear_bar}Note: {self._wording.in_options(record.getMessage())}", err=True)


def main(arguments: Sequence[str] | None = None) -> int:
    wording = Wording(cli, sys.argv[1:] if arguments is None else arguments)
    with ExitStack() as cleanup:
        log, notes = logging.getLogger("sqlmine"), _Notes(wording)
        log.addHandler(notes)
        cleanup.callback(log.removeHandler, notes)
        try:
            return cli.main(arguments, "sqlmine", standalone_mode=False) or 0
        except Error as failure:
            click.echo(f"Error: {printable(wording.in_options(str(failure)))}", err=True)
            return 1
        except click.exceptions.NoArgsIsHelpError as nothing_asked:
            nothing_asked.show()
            return 2
        except click.ClickException as failure:
            click.echo(f"Error: {printable(failure.format_message())} See --help.", err=True)
            return 2
        except click.Abort:
            click.echo("Stopped.", err=True)
            return 130
        except OSError as failure:
            click.echo(f"Error: {failure.strerror or failure}.", err=True)
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
            return 1
