"""How sqlmine stops, bears hard inputs, and mines a billion rows under a memory limit.

python benchmarks/scale.py [stopping] [hard] [huge]
"""

import signal
import subprocess
import sys
import time
from fractions import Fraction

import contenders as who
import datasets
from harness import contender, machine, run_once, table_head, table_row

import sqlmine

COMMAND = [sys.executable, "-m", "sqlmine", "itemsets", "--basket", "basket", "--item", "item"]


def mining(name, support, **limits):
    return contender(
        who.sqlmine_itemsets, datasets.path(name), None, None, Fraction(support), **limits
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
            start = time.perf_counter()
            child.wait()
            delays.append(time.perf_counter() - start)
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


def four_valued(rows, columns, alike=0):
    """So many cells in a hundred are `alike`: they follow one value of their row."""
    cells = ", ".join(
        f"""(if(hash(k * 1000 + {at}, 'x') % 100 < {alike}, hash(k), hash(k * 1000 + {at})) % 4)::int
            as c{at}"""
        for at in range(columns)
    )
    return f"select k, (k % 997) / 100 as price, {cells} from range({rows}) as rows(k)"


def in_columns(con, **roles):
    return sqlmine.Baskets.from_columns("t", [f"c{at}" for at in range(12)], con=con, **roles)


def in_rows(con, **roles):
    return sqlmine.Baskets.from_rows("t", "k", "i", con=con, **roles)


def dense_cases(name, alike, confidence):
    table = four_valued(200_000, 12, alike)
    lines = f"""select k, c || v as i, (hash(k, c) % 1000) / 100 as price
        from (unpivot ({table}) on columns('^c') into name c value v)"""
    passing = {"min_confidence": confidence}

    def mine(baskets, **options):
        return sqlmine.apriori(baskets, min_support=0.05, **options)

    def rules(con, **options):
        return mine(in_columns(con), **options).rules(**passing)

    work = {
        "value": lambda con: mine(in_columns(con, value="price")),
        "weight": lambda con: mine(in_columns(con, weight="price")),
        "recount": lambda con: rules(con).recount(in_columns(con)),
        "compare": lambda con: sqlmine.compare(
            in_columns(con), in_columns(con), min_support=0.05, **passing
        ),
        "rules of closed": lambda con: rules(con, kind="closed"),
        "recommend": lambda con: rules(con).recommend(in_columns(con)),
        "hash": lambda con: mine(in_columns(con), counting="hash"),
    }
    return {f"{name}, {task}": (table, each) for task, each in work.items()} | {
        f"{name}, value on rows": (lines, lambda con: mine(in_rows(con, value="price")))
    }


def hard_cases():
    """For each name, the SELECT of a table `t`, and the work to do on its connection."""

    def closed_rules(con):
        return sqlmine.apriori(in_rows(con), min_count=2, kind="closed").rules(min_confidence=0.5)

    def on_columns(miner):
        return lambda con: miner("t", [f"c{at}" for at in range(300)], con=con)

    return {
        **dense_cases("200,000 x 12", 0, 0.2),
        **dense_cases("200,000 x 12 correlated", 80, 0.8),
        **dense_cases("200,000 x 12 of four kinds, 2M rules", 100, 0.8),
        **{
            f"100 equal baskets of {items}, closed, rules": (
                f"from range(100) a(k), range({items}) b(i)",
                closed_rules,
            )
            for items in (24, 60)
        },
        "8 baskets of 4,000": (
            "select k, i + k // 2 * 4000 as i from range(8) a(k), range(4000) b(i)",
            lambda con: sqlmine.apriori(in_rows(con), min_count=2),
        ),
        "2,000 baskets of 1,000": (
            "select k, (hash(k * 1000 + i) % 20000)::int as i from range(2000) a(k), range(1000) b(i)",
            lambda con: sqlmine.apriori(in_rows(con), min_support=0.001),
        ),
        "2,000 x 300, cactus": (four_valued(2000, 300), on_columns(sqlmine.cactus)),
        "2,000 x 300 correlated, cactus": (four_valued(2000, 300, 60), on_columns(sqlmine.cactus)),
    }


def hard_case(name):
    who.imported_sqlmine()
    table, task = hard_cases()[name]
    con = sqlmine.connect(memory_limit="1GB")
    con.execute(f"create table t as {table}")

    def work():
        try:
            return f"{len(task(con)):,} rows"
        except sqlmine.LimitError:
            return "LimitError"

    return work, str


def hard():
    table_head("hard", "Input, under 1 GB", "Outcome", "Took")
    for name in hard_cases():
        timing = run_once(contender(hard_case, name), timeout=120)
        table_row(name, timing.answer, timing)


SECTIONS = {"stopping": stopping, "hard": hard, "huge": huge}

if __name__ == "__main__":
    print(machine())
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
