"""The command line: each command parses its options and calls the library."""

import gc
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import click

from sqlmine.cli import affinities, baskets, clusters, generate, profile
from sqlmine.cli.first_try import NoShape
from sqlmine.cli.wording import spelling
from sqlmine.errors import Error
from sqlmine.text import printable
from sqlmine.wording import spelt


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="sqlmine")
def cli() -> None:
    """Find what sells together, association rules and segments, inside the database.

    SOURCE is a file, a folder, or a table of --db. Start with affinities for baskets, and with
    segment for a table of customers. Every command has a --help with examples.

    \b
    Examples:
      sqlmine affinities orders.parquet --basket order_id --item product
      sqlmine rules orders.parquet --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5
      sqlmine segment customers --db shop.duckdb
    """


for command in (
    *affinities.COMMANDS,
    *profile.COMMANDS,
    *baskets.COMMANDS,
    *clusters.COMMANDS,
    *generate.COMMANDS,
):
    cli.add_command(command)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        clear_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
        click.echo(f"{clear_bar}Note: {record.getMessage()}", err=True)


@contextmanager
def _kills_as_ctrl_c() -> Iterator[None]:
    """A scheduler's SIGTERM would otherwise leave copies of the data behind."""

    def stop(*_: object) -> None:
        for kill in kills:  # a second one must not cut the cleaning short
            signal.signal(kill, signal.SIG_IGN)
        raise KeyboardInterrupt

    kills = [
        kill
        for kill in signal.Signals
        if kill.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
        and signal.getsignal(kill) is signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    for kill in kills:
        signal.signal(kill, stop)
    try:
        yield
    finally:
        for kill in kills:
            signal.signal(kill, signal.SIG_DFL)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # the process is ours
        arguments = sys.argv[1:]
        gc.freeze()  # collecting what was imported takes a tenth of a short command
    with ExitStack() as cleanup:
        log, notes = logging.getLogger("sqlmine"), _Notes()
        log.addHandler(notes)
        cleanup.callback(log.removeHandler, notes)
        cleanup.enter_context(spelt(spelling(cli)))
        cleanup.enter_context(_kills_as_ctrl_c())
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            return (
                cli.main(
                    arguments,
                    "sqlmine",
                    obj=arguments,
                    standalone_mode=False,
                    windows_expand_args=False,  # a glob is one source, and where= may hold a *
                )
                or 0
            )
        except Error as failure:
            click.echo(f"Error: {printable(failure)}", err=True)
            return 1
        except click.exceptions.NoArgsIsHelpError as nothing_asked:
            nothing_asked.show()
            return 2
        except NoShape as advice:
            advice.show()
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
