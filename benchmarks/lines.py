"""The share of a run that goes to reading a file of lines, on the FIMI files.

    python benchmarks/lines.py

Reading is all that `apriori` does before it can count items: opening and decoding the file, the
checks of its shape, tidying and storing its lines, and the notes. The two scans that follow each
split the stored lines, so a second share adds the time of two bare splits. Each figure is the
median of nine runs in one process. It needs SQLMINE_DATA.
"""

import logging
import statistics
import time

from datasets import public
from harness import machine, table_head, table_row

from sqlmine import Baskets, apriori
from sqlmine.baskets.baskets import read_entries
from sqlmine.engine import Run, engine_for

SUPPORTS = {
    "chess": 0.8,
    "mushroom": 0.2,
    "retail": 0.001,
    "T10I4D100K": 0.001,
    "BMS-WebView-1": 0.001,
}
REPEATS = 9


def reading(baskets):
    """The seconds to read, and to split once."""
    with Run(engine_for(None)) as run:
        start = time.perf_counter()
        entries = read_entries(run, baskets)
        read = time.perf_counter()
        run.engine.fetch(f"select count(item) from {entries.rows}")
        return read - start, time.perf_counter() - read


def mining(baskets, support):
    start = time.perf_counter()
    with apriori(baskets, min_support=support):
        return time.perf_counter() - start


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    print(machine())
    columns = ("MB", "Support", "Run ms", "Reading ms", "Share", "With both splits")
    table_head("Reading a file of lines", "File", *columns)
    for name, support in SUPPORTS.items():
        file = public(f"fimi/{name}.dat")
        baskets = Baskets.from_lines(file, sep=" ")
        rounds = [(mining(baskets, support), *reading(baskets)) for _ in range(REPEATS)]
        whole, read, split = map(statistics.median, zip(*rounds, strict=True))
        table_row(
            name,
            f"{file.stat().st_size / 1e6:.1f}",
            support,
            f"{1000 * whole:,.0f}",
            f"{1000 * read:,.0f}",
            f"{read / whole:.0%}",
            f"{(read + 2 * split) / whole:.0%}",
        )
