"""Every command and option, through Python and through the command line, on a small and a large input.

python benchmarks/commands.py [NAME ...]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import datasets
from contenders import imported_sqlmine
from harness import contender, machine, run_once, table_head, table_row

SIZES = {"1.4M rows": "instacart stores", "31M rows": "instacart x25 stores"}
TABLES = {"1.4M rows": "adult x2", "31M rows": "adult x42"}
BANANA = 24852
OUT = Path(tempfile.gettempdir()) / "sqlmine-benchmark-output"
RULES = datasets.FOLDER / "instacart_rules.parquet"

ROWS = "{rows} --basket basket --item item"
MINE = f"itemsets {ROWS} --min-support 0.002"
RULE = f"rules {ROWS} --min-support 0.002 --min-confidence 0.1"
SHELVES = (
    "--taxonomy {products} --taxonomy-item product_id --taxonomy-levels aisle_id,department_id"
)

# A name, the command, and the same in Python. `b` makes the baskets and `mine` their itemsets.
CASES = {
    "itemsets": (MINE, lambda x: x.mine()),
    "rules": (RULE, lambda x: x.mine().rules(min_confidence=0.1)),
    "by 300 stores": (
        f"{MINE} --by store --min-count 10",
        lambda x: x.mine(x.b(by="store"), min_count=10),
    ),
    "closed": (f"{MINE} --kind closed", lambda x: x.mine(kind="closed")),
    "top_k": (
        f"itemsets {ROWS} --top-k 100 --min-length 2",
        lambda x: x.mine(min_support=None, top_k=100, min_length=2),
    ),
    "include": (f"{MINE} --include {BANANA}", lambda x: x.mine(include=BANANA)),
    "significance": (
        f"{RULE} --max-p 0.05 --drop-redundant",
        lambda x: x.mine().rules(min_confidence=0.1, max_p=0.05, drop_redundant=True),
    ),
    "taxonomy": (
        f"itemsets {ROWS} --min-support 0.05 {SHELVES} --at aisle_id",
        lambda x: x.mine(
            x.b().with_taxonomy(x.products, "product_id", "aisle_id", at="aisle_id"),
            min_support=0.05,
        ),
    ),
    "weight": (f"{MINE} --weight weight", lambda x: x.mine(x.b(weight="weight"))),
    "value": (f"{MINE} --value value", lambda x: x.mine(x.b(value="value"))),
    "recommend, up to 1M carts": (
        f"recommend {ROWS} --rules {RULES} --where basket<1000000",
        lambda x: x.sqlmine.Rules.load(RULES).recommend(x.b(where="basket<1000000")),
    ),
    "partners": (f"partners {RULES}", lambda x: x.sqlmine.Rules.load(RULES).partners()),
    "recount": (
        f"recount {ROWS} --rules {RULES}",
        lambda x: x.sqlmine.Rules.load(RULES).recount(x.b()),
    ),
    "compare": (
        f"compare {ROWS} --where store<150 --after-where store>=150 --min-support 0.002 --min-confidence 0.1",
        lambda x: x.sqlmine.compare(
            x.b(where="store<150"), x.b(where="store>=150"), min_support=0.002, min_confidence=0.1
        ),
    ),
    "baskets": (
        f"baskets {ROWS} --include {BANANA}",
        lambda x: x.sqlmine.baskets_with(x.b(), BANANA),
    ),
    "profile": (f"profile {ROWS}", lambda x: x.sqlmine.profile(x.b())),
    "clusters": ("clusters {table}", lambda x: x.sqlmine.cactus(x.table)),
    "assign": (
        "assign {table} --clusters {clusters}",
        lambda x: x.sqlmine.Clusters.load(x.clusters).assign(x.table),
    ),
    "stirr": ("stirr {table}", lambda x: x.sqlmine.stirr(x.table)),
    "generate": (
        "generate baskets --baskets {baskets}",
        lambda x: x.sqlmine.generate.baskets(x.baskets),
    ),
}


class Inputs:
    def __init__(self, size):
        self.sqlmine = imported_sqlmine()
        self.rows, self.table = datasets.path(SIZES[size]), datasets.path(TABLES[size])
        self.products = datasets.public("baskets/instacart/products.parquet")
        self.clusters = datasets.FOLDER / "adult_clusters.parquet"
        self.baskets = 140_000 if size == "1.4M rows" else 3_100_000

    def b(self, **options):
        return self.sqlmine.Baskets.from_rows(self.rows, "basket", "item", **options)

    def mine(self, baskets=None, **options):
        return self.sqlmine.apriori(baskets or self.b(), **{"min_support": 0.002, **options})


def through_python(name, size):
    import logging

    logging.disable()
    inputs = Inputs(size)
    return lambda: CASES[name][1](inputs).write(OUT / "python.parquet"), lambda _: _rows("python")


def through_cli(name, size):
    words = [word.format(**vars(Inputs(size))) for word in CASES[name][0].split()]
    command = [sys.executable, "-m", "sqlmine", *words, "-o", OUT / "cli.parquet"]
    return lambda: subprocess.run(command, check=True, capture_output=True), lambda _: _rows("cli")


def _rows(name):
    import duckdb

    return duckdb.read_parquet(str(OUT / f"{name}.parquet")).count("*").fetchall()[0][0]


if __name__ == "__main__":
    print(machine())
    OUT.mkdir(exist_ok=True)
    small = Inputs("1.4M rows")
    rules = small.mine(min_support=0.0005).rules(min_confidence=0.12, max_consequent=1)
    rules.write(RULES)
    small.sqlmine.cactus(small.table).write(small.clusters)
    table_head(
        f"commands, with {len(rules):,} saved rules",
        "Command",
        *(f"{size}, {way}" for size in SIZES for way in ("Python", "CLI")),
    )
    for name in sys.argv[1:] or CASES:
        timings = [
            run_once(contender(way, name, size), timeout=60)
            for size in SIZES
            for way in (through_python, through_cli)
        ]
        if [timing.answer for timing in timings[::2]] != [
            timing.answer for timing in timings[1::2]
        ]:
            raise SystemExit(f"Python and the command line disagree on {name}.")
        table_row(name, *(f"{timing.median:.2f} s" if timing else timing for timing in timings))
