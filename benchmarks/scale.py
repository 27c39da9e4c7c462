"""How sqlmine scales: rows, threads, memory, and the smallest runs.

python benchmarks/scale.py [SECTION ...]
"""

import signal
import statistics
import subprocess
import sys
import time
from fractions import Fraction

import contenders as who
import datasets
from harness import contender, machine, race, run_once, table_head, table_row

import sqlmine

COMMAND = [sys.executable, "-m", "sqlmine", "itemsets", "--basket", "basket", "--item", "item"]


def mining(name, support, **limits):
    return contender(
        who.sqlmine_itemsets, datasets.path(name), None, None, Fraction(support), **limits
    )


def growth():
    table_head("growth", "Input", "A tenth", "Whole", "Ratio", "Whole, one thread", "Gain from two")
    for name, copies, support in (("retail", 40, "0.001"), ("mushroom", 200, "0.25")):
        whole = f"{name} x{copies}"
        runs = {
            "tenth": mining(f"{name} x{copies // 10}", support),
            "two": mining(whole, support, threads=2),
            "one": mining(whole, support, threads=1),
        }
        tenth, two, one = race(runs, {}).values()
        table_row(
            whole,
            tenth,
            two,
            f"{two.median / tenth.median:.1f}",
            one,
            f"{one.median / two.median:.2f}",
        )


def median_seconds(work, repeats):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def small():
    table_head("small", "1,000 baskets", "Support", "Levels", "Warm process", "Command line")
    for name, support in (("groceries", 0.01), ("retail", 0.01), ("instacart", 0.005)):
        path = datasets.path(f"{name} first1000")

        def mine(path=path, support=support):
            return sqlmine.apriori(
                sqlmine.Baskets.from_rows(path, "basket", "item"), min_support=support
            )

        command = [*COMMAND, path, "--min-support", str(support)]
        through_cli = median_seconds(
            contender(subprocess.run, command, capture_output=True, check=True), 5
        )
        table_row(
            name,
            support,
            len(mine().levels),
            f"{median_seconds(mine, 15) * 1000:.0f} ms",
            f"{through_cli:.2f} s",
        )


def explode(path):
    who.imported_sqlmine()

    def work():
        try:
            return len(
                sqlmine.apriori(sqlmine.Baskets.from_rows(path, "basket", "item"), min_count=20)
            )
        except sqlmine.LimitError:
            return "LimitError"

    return work, str


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored


def stopping():
    table_head("stopping", "Case", "Outcome", "Took")
    timing = run_once(contender(explode, datasets.path("BMS")))
    table_row("BMS-WebView-1 at count 20", timing.answer, timing)
    delays = []
    for wait in (0.8, 1.2, 1.6, 2):
        with subprocess.Popen(
            [*COMMAND, datasets.path("retail x40"), "--min-count", "200"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=hear_ctrl_c,
        ) as child:
            time.sleep(wait)
            child.send_signal(signal.SIGINT)
            delays.append(median_seconds(child.wait, 1))
    table_row("Ctrl-C, the worst of four", f"exit code {child.returncode}", f"{max(delays):.2f} s")


def huge():
    table_head("huge", "Input", "Rows", "Limit", "Limited", "Without a limit", "Same answer")
    for name, limit in (("retail x245 text", "1GB"), ("retail x1225", "4GB")):
        limited, free = (
            run_once(mining(name, "0.002", memory_limit=each), timeout=1800)
            for each in (limit, None)
        )
        ((rows,),) = sqlmine.connect().read_parquet(str(datasets.path(name))).count("*").fetchall()
        table_row(
            name, f"{rows:,}", limit, limited, free, bool(limited) and limited.answer == free.answer
        )
        for file in datasets.FOLDER.glob("_".join(name.split()[:2]) + "*"):
            file.unlink()


SECTIONS = {"growth": growth, "small": small, "stopping": stopping, "huge": huge}

if __name__ == "__main__":
    print(machine())
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
