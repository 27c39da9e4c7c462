"""Every command and option, through Python and through the command line, on a small and a large input.

    python benchmarks/commands.py [startup] [small] [large] [NAME ...]

`startup` is a first command beside a process that only imports the dependencies. Without a word,
all is run. Names of rows, and `small` or `large`, limit the table to those.
"""

import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import datasets
import duckdb
from contenders import imported_sqlmine
from harness import contender, machine, run_once, table_head, table_row


@dataclass(frozen=True)
class Size:
    orders: str
    table: str
    baskets: int
    """To generate."""
    carts: int
    """To score by a sum."""
    pair_count: int
    """The least count of the pair rules that sums are made of."""


SIZES = {
    "small": Size("instacart stores", "adult x2", 140_000, 2_500, 30),
    "large": Size("instacart x10 stores", "adult x42", 1_300_000, 25_000, 6),
}
BANANA = 24852
OUT = Path(tempfile.gettempdir()) / "sqlmine-benchmark-output"
RULES, CLUSTERS, SEGMENTS = (OUT / f"{name}.parquet" for name in ("rules", "clusters", "segments"))
ORDERS = Path(__file__).parent.parent / "fixtures" / "orders.csv"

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
    "names": (
        f"{RULE} --names {{products}} --names-item product_id --name product_name",
        lambda x: x.mine(x.b().with_names(x.products, "product_id", "product_name")).rules(
            min_confidence=0.1
        ),
    ),
    "attributes": (f"{MINE} --attributes weight", lambda x: x.mine(x.b(attributes="weight"))),
    "customers": (
        f"{MINE} --customer customer --min-customers 100",
        lambda x: x.mine(x.b(customer="customer"), min_customers=100),
    ),
    "filter and sort": (
        f"{RULE} --filter lift>2 --sort count",
        lambda x: x.mine().rules(min_confidence=0.1).filter("lift>2").sort("count"),
    ),
    "plain SQL": (
        f"{RULE} --max-length 2 --plain-sql {OUT / 'plain.sql'}",
        lambda x: x.mine(max_length=2, dry_run=True).rules(min_confidence=0.1).plain_sql(),
    ),
    "affinities": (f"affinities {ROWS}", lambda x: x.sqlmine.affinities(x.b())),
    "recommend": (
        f"recommend {ROWS} --rules {RULES}",
        lambda x: x.sqlmine.Rules.load(RULES).recommend(x.b()),
    ),
    "recommend by sum": (
        f"recommend {ROWS} --rules {{pairs}} --score sum --where basket<{{carts}}",
        lambda x: x.sqlmine.Rules.load(x.pairs).recommend(
            x.b(where=f"basket<{x.carts}"), score="sum"
        ),
    ),
    "recommend for one cart": (
        f"recommend {ROWS} --rules {{pairs}} --where basket=0",
        lambda x: x.sqlmine.Rules.load(x.pairs).recommend(x.cart),
    ),
    "evaluate": (
        f"evaluate {ROWS} --rules {{pairs}} --where basket<{{carts}}",
        lambda x: x.sqlmine.Rules.load(x.pairs).evaluate(x.b(where=f"basket<{x.carts}")),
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
    "assign to the nearest": (
        f"assign {{table}} --clusters {CLUSTERS} --nearest",
        lambda x: x.sqlmine.Clusters.load(CLUSTERS).assign(x.table, nearest=True),
    ),
    "segment": ("segment {table}", lambda x: x.sqlmine.segment(x.table)),
    "assign to segments": (
        f"assign {{table}} --segments {SEGMENTS}",
        lambda x: x.sqlmine.Segments.load(SEGMENTS).assign(x.table),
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
        self.rows, self.table = with_customers(SIZES[size].orders), datasets.path(SIZES[size].table)
        self.products = datasets.public("baskets/instacart/products.parquet")
        self.pairs = OUT / f"pairs_{size}.parquet"
        self.baskets, self.carts = SIZES[size].baskets, SIZES[size].carts
        first = duckdb.sql(f"select item from '{self.rows}' where basket = 0")
        self.cart = [item for (item,) in first.fetchall()]

    def b(self, **options):
        return self.sqlmine.Baskets.from_rows(self.rows, "basket", "item", **options)

    def mine(self, baskets=None, **options):
        return self.sqlmine.apriori(baskets or self.b(), **{"min_support": 0.002, **options})


def with_customers(orders):
    """A customer has about eight baskets."""
    source = datasets.path(orders)
    file = source.with_name(f"{source.stem}_customers.parquet")
    if not file.exists():
        draft = file.with_suffix(".draft.parquet")
        customers = f"(select max(basket) // 8 from '{source}')"
        duckdb.execute(
            f"""copy (select *, (hash(basket) % {customers})::int as customer from '{source}'
                order by basket) to '{draft}'"""
        )
        draft.rename(file)
    return file


def through_python(name, size):
    logging.disable()
    inputs, out = Inputs(size), OUT / "python.parquet"
    if name == "plain SQL":  # a dry run, which imports sqlglot's other dialects
        CASES[name][1](inputs)

    def work():
        found = CASES[name][1](inputs)
        return _run_plain(found, out) if isinstance(found, str) else found.write(out)

    return work, lambda _: _rows(out)


def through_cli(name, size):
    inputs, out = vars(Inputs(size)), OUT / "cli.parquet"
    words = [word.format(**inputs) for word in CASES[name][0].split()]

    def work():
        if "--plain-sql" not in words:
            return _python("-m", "sqlmine", *words, "-o", out)
        _python("-m", "sqlmine", *words)
        return _run_plain(Path(words[-1]).read_text(), out)

    return work, lambda _: _rows(out)


def _run_plain(select, out):
    duckdb.execute("set enable_progress_bar = false")
    duckdb.sql(select).write_parquet(str(out))


def _rows(file):
    return duckdb.read_parquet(str(file)).count("*").fetchall()[0][0]


def _python(*words, **variables):
    """With its modules compiled, as they are once installed."""
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(OUT / "compiled")}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *words],
        check=True,
        capture_output=True,
        env=os.environ | compiled | variables,
    )
    return time.perf_counter() - start


def startup():
    """Medians of 11, taken in turns."""
    orders = [ORDERS, "--basket", "order_id", "--item", "product"]
    rules = ["-m", "sqlmine", "rules", *orders, "--min-support", "0.1", "--min-confidence", "0.8"]

    def first_ever():  # Jinja keeps its compiled templates in the folder for temporary files
        with tempfile.TemporaryDirectory() as empty:
            return _python(*rules, TMPDIR=empty)

    runs = {
        "importing the dependencies": lambda: _python(
            "-c", "import click, duckdb, jinja2, sqlglot, tqdm"
        ),
        "`sqlmine --version`": lambda: _python("-m", "sqlmine", "--version"),
        "`sqlmine rules`": lambda: _python(*rules),
        "`sqlmine affinities`, as in the README": lambda: _python(
            "-m", "sqlmine", "affinities", ORDERS.parent / "grocer" / "sales.csv", *orders[1:]
        ),
        "`sqlmine rules`, for the first time ever": first_ever,
    }
    rounds = [[run() for run in runs.values()] for _ in range(12)][1:]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    table_head("Starting up", "Process", "Seconds", "Ratio")
    for name, seconds in zip(runs, medians, strict=True):
        table_row(name, f"{seconds:.2f}", f"{seconds / medians[0]:.1f}")


def save_models(sizes):
    """All are fitted on the small input. The numbers of rules, in words."""
    small = Inputs("small")
    small.sqlmine.cactus(small.table).write(CLUSTERS)
    small.sqlmine.segment(small.table).write(SEGMENTS)
    rules = small.mine(min_support=0.0005).rules(min_confidence=0.12, max_consequent=1)
    rules.write(RULES)
    counts = [f"{len(rules):,} saved rules"]
    for size in sizes:
        pairs = small.mine(min_support=None, min_count=SIZES[size].pair_count, max_length=2)
        rules = pairs.rules(min_confidence=0)
        rules.write(Inputs(size).pairs)
        counts.append(f"{len(rules):,} pair rules ({size})")
    return ", ".join(counts)


def every_command(names, sizes):
    headers = (f"{size}, {way}" for size in sizes for way in ("Python", "CLI"))
    table_head(f"Every command, with {save_models(sizes)}", "Command", *headers)
    _python("-c", "import sqlmine.cli, sqlmine.plain.select, sqlglot.dialects.duckdb")
    for name in names:
        timings = [
            run_once(contender(way, name, size), timeout=60)
            for size in sizes
            for way in (through_python, through_cli)
        ]
        table_row(name, *(f"{timing.median:.2f} s" if timing else timing for timing in timings))
        for python, cli in zip(timings[::2], timings[1::2], strict=True):
            if python and cli and python.answer != cli.answer:
                raise SystemExit(f"Python and the command line disagree on {name}.")


if __name__ == "__main__":
    logging.disable()
    print(machine())
    OUT.mkdir(exist_ok=True)
    words = sys.argv[1:]
    if "startup" in words or not words:
        startup()
    if words != ["startup"]:
        names = [word for word in words if word not in ("startup", *SIZES)]
        every_command(names or CASES, [size for size in SIZES if size in words] or SIZES)
