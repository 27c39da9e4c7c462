"""The CACTUS paper's experiments on scale, beside STIRR and k-modes.

    python benchmarks/clusters.py [adult] [headline] [shapes] [rows] [attributes] [domain] [quality]

`adult` sets clustering and labelling beside `apriori`, each reading the same Parquet file. Elsewhere
a contender starts with its data in memory: a DuckDB table, or a NumPy array for k-modes. `shapes`
times every call on tables of other shapes. `adult` and `quality` need SQLMINE_DATA, and `quality`
needs scikit-learn.
"""

import logging
import os
import sys
from collections import Counter
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import mean

import datasets
from contenders import imported_sqlmine
from harness import Timing, contender, machine, race, run_once, table_head, table_row
from scale import four_valued

PATIENCE = float(os.environ.get("SQLMINE_PATIENCE", 60))
"""Seconds after which a contender is stopped, and left out of the larger runs of the series."""

SERIES = {
    "rows": [(rows * 1_000_000, 10, 100) for rows in (1, 2, 3, 5)],
    "attributes": [(1_000_000, attributes, 100) for attributes in (5, 20, 50)],
    "domain": [(1_000_000, 4, domain) for domain in (50, 200, 1000)],
}
SIDES = (range(10), range(10, 20))
LABELLED = {
    "house votes": ("house-votes-84.data", False, 0),
    "mushrooms": ("mushrooms.csv", True, 0),
    "soybean-small": ("soybean-small.data", False, -1),
    "breast cancer": ("breast-cancer-wisconsin.data", False, -1),
    "zoo": ("zoo.csv", True, -1),
}


def planted_table(rows, attributes, domain):
    import sqlmine

    logging.disable(logging.WARNING)
    con = sqlmine.connect()
    planted = [[side] * attributes for side in SIDES]
    made = sqlmine.generate.clusters(
        rows, attributes=attributes, domain=domain, planted=planted, con=con
    )
    made.write(table="planted")
    return con


def cactus(shape, warm=False):
    import sqlmine

    con = planted_table(*shape)

    def work():
        return sqlmine.cactus("planted", con=con)

    def recovered(found):
        regions = [list(region.values()) for _, region, *_ in found.relation.fetchall()]
        return sorted(regions) == [[list(map(str, side))] * shape[1] for side in SIDES]

    if warm:
        work().close()
    return work, recovered


def pair_counts(shape, warm=False):
    con = planted_table(*shape)
    counts = " union all ".join(
        f"select {i} as i, {j} as j, a{i}, a{j}, count(*) from planted group by a{i}, a{j}"
        for i, j in combinations(range(1, shape[1] + 1), 2)
    )

    def work():
        return con.execute(f"create or replace temp table pairs as {counts}").fetchall()

    if warm:
        work()
    return work, len


def stirr(shape):
    import sqlmine

    con = planted_table(*shape)
    return lambda: sqlmine.stirr("planted", max_iterations=10, tolerance=0, con=con), len


def as_array(shape):
    import numpy as np

    columns = planted_table(*shape).table("planted").fetchnumpy().values()
    return np.column_stack(list(columns)).astype(np.uint8 if shape[2] <= 256 else np.uint16)


def kmodes(shape):
    from kmodes.kmodes import KModes

    rows = as_array(shape)
    return lambda: KModes(len(SIDES), init="Cao", n_init=1).fit(rows), bool


def fasterkmodes(shape):
    from FasterKModes import FasterKModes

    rows = as_array(shape)

    def fit(rows):
        options = {"n_init": 1, "random_state": 0, "n_jobs": os.cpu_count(), "print_log": False}
        return FasterKModes(n_clusters=len(SIDES), **options).fit(rows)

    fit(rows[:1000])  # it compiles C code on first use
    return lambda: fit(rows), bool


# Each gives the call that is timed, so what it fits beforehand is not.
CALLS = {
    "`cactus`": lambda s, rows, con: partial(s.cactus, rows, con=con),
    "`assign(nearest=True)`": lambda s, rows, con: partial(
        s.cactus(rows, con=con).assign, rows, nearest=True, con=con
    ),
    "`segment`": lambda s, rows, con: partial(s.segment, rows, con=con),
    "`Segments.assign`": lambda s, rows, con: partial(
        s.segment(rows, con=con).assign, rows, con=con
    ),
    "`stirr`": lambda s, rows, con: partial(s.stirr, rows, con=con),
}


def on_adult(call):
    logging.disable(logging.WARNING)
    return CALLS[call](imported_sqlmine(), datasets.path("adult x42"), None), len


def apriori_on_adult():
    sqlmine = imported_sqlmine()
    baskets = sqlmine.Baskets.from_columns(datasets.path("adult x42"))
    return partial(sqlmine.apriori, baskets, min_count=200_000), len


def adult():
    calls = {call: contender(on_adult, call) for call in CALLS}
    plain, *timings = race({"plain": contender(apriori_on_adult)} | calls, {}).values()
    table_head("adult x42, in times the time of `apriori`", *CALLS)
    table_row(*(f"{timing.median / plain.median:.1f}" for timing in timings))


def on_shape(call, shape):
    logging.disable(logging.WARNING)
    sqlmine = imported_sqlmine()
    con = sqlmine.connect()
    con.execute(f"create table t as select columns('^c') from ({four_valued(*shape)})")
    return CALLS[call](sqlmine, "t", con), len


def shapes():
    table_head("Correlated columns of four values", "Rows, columns", *CALLS)
    for rows, columns in ((1_000, 12), (200_000, 30), (2_000, 300)):
        timings = [run_once(contender(on_shape, call, (rows, columns, 60))) for call in CALLS]
        table_row(f"{rows:,}, {columns}", *timings)


def headline():
    table_head("1M rows, 10 attributes, 100 values", "", "CACTUS", "Bare pair counts", "Ratio")
    for title, warm in (("First call in a process", False), ("A later call", True)):
        ours, bare = Timing(), Timing()
        for _ in range(5):
            run_once(contender(cactus, SERIES["rows"][0], warm), ours)
            run_once(contender(pair_counts, SERIES["rows"][0], warm), bare)
        table_row(title, ours, bare, f"{ours.median / bare.median:.2f}")


def scale(series):
    peers = {"STIRR, 10 iterations": stirr, "fasterkmodes": fasterkmodes, "kmodes": kmodes}
    table_head(
        f"By {series}", "Rows, attributes, values", "CACTUS", "Exact", *peers, "STIRR / CACTUS"
    )
    stopped = set()
    for shape in SERIES[series]:
        ours = run_once(contender(cactus, shape))
        theirs = [
            Timing(failure="not run")
            if peer in stopped
            else run_once(contender(peer, shape), timeout=PATIENCE)
            for peer in peers.values()
        ]
        stopped |= {peer for peer, timing in zip(peers.values(), theirs, strict=True) if not timing}
        ratio = f"{theirs[0].median / ours.median:.1f}" if theirs[0] else ""
        title = ", ".join(f"{size:,}".replace(",000,000", "M") for size in shape)
        table_row(title, ours, "yes" if ours.answer else "no", *theirs, ratio)


def purity(pairs):
    largest = {cluster: n for (cluster, _), n in reversed(Counter(pairs).most_common())}
    return sum(largest.values()) / len(pairs)


def quality():
    from sklearn.metrics import normalized_mutual_info_score as nmi

    import sqlmine

    logging.disable(logging.WARNING)
    table_head(
        "Quality",
        "Data",
        "Clusters",
        "Coverage",
        "Purity inside",
        "Purity, nearest",
        "NMI, nearest",
    )
    con, scores = sqlmine.connect(), []
    for title, (file, header, label_at) in LABELLED.items():
        path = Path(os.environ["SQLMINE_DATA"], "categorical", file)
        table = con.read_csv(path, header=header, all_varchar=True)
        label = table.columns[label_at]
        found = sqlmine.cactus(table.select(f"* exclude ({label})"), con=con)
        inside, nearest = (
            found.assign(table, nearest=near, con=con)
            .relation.select(f"coalesce(cluster, 0), {label}")
            .fetchall()
            for near in (False, True)
        )
        inside = [pair for pair in inside if pair[0]]
        scores.append(
            (found.coverage, purity(inside), purity(nearest), nmi(*zip(*nearest, strict=True)))
        )
        table_row(title, len(found), *(f"{score:.3f}" for score in scores[-1]))
    table_row("Mean", "", *(f"{mean(column):.3f}" for column in zip(*scores, strict=True)))


if __name__ == "__main__":
    print(machine())
    sections = {"adult": adult, "headline": headline, "shapes": shapes}
    sections |= {name: partial(scale, name) for name in SERIES} | {"quality": quality}
    for name in sys.argv[1:] or sections:
        sections[name]()
