"""`segment` beside k-modes and latent class analysis (StepMix).

    python benchmarks/segments.py [quality] [speed]

Both need SQLMINE_DATA. Without `--ours-only` they also need kmodes and stepmix.
`speed` takes SQLMINE_COPIES copies of adult, 42 by default. Every contender starts with its data
in memory: a DuckDB table, or an array of codes, already cut into ranges, for StepMix.
"""

import logging
import os
import sys
import tempfile
import warnings
from collections import Counter
from math import log
from pathlib import Path
from statistics import mean

from clusters import LABELLED
from harness import contender, machine, run_once, table_head, table_row

COPIES = int(os.environ.get("SQLMINE_COPIES", 42))
PATIENCE = float(os.environ.get("SQLMINE_PATIENCE", 120))
K = 6
WITH_PEERS = "--ours-only" not in sys.argv


def data(*path):
    return Path(os.environ["SQLMINE_DATA"], *path)


def entropy(labels):
    return -sum(n / len(labels) * log(n / len(labels)) for n in Counter(labels).values())


def nmi(found, truth):
    apart = entropy(found) + entropy(truth)
    return 2 * (apart - entropy(list(zip(found, truth, strict=True)))) / apart


def as_codes(frame):
    """Numbers with over 12 values go in four ranges, as in sqlmine. A gap is NaN."""
    import numpy as np
    import pandas as pd

    def codes(column):
        if pd.api.types.is_numeric_dtype(column) and column.nunique() > 12:
            column = pd.qcut(column, 4, duplicates="drop")
        numbers = pd.factorize(column)[0]
        return np.where(numbers < 0, np.nan, numbers)

    return np.column_stack([codes(frame[name]) for name in frame])


def latent_classes(codes, k, starts):
    import numpy as np
    from stepmix.stepmix import StepMix

    measurement = "categorical_nan" if np.isnan(codes).any() else "categorical"
    model = StepMix(k, measurement=measurement, n_init=starts, random_state=0, progress_bar=0)
    return model.fit(codes).predict(codes)


def peers(path, columns, k):
    import numpy as np
    import pandas as pd
    from kmodes.kmodes import KModes

    codes = as_codes(pd.read_csv(path)[columns])
    modes = KModes(k, init="Cao", n_init=1).fit_predict(np.nan_to_num(codes, nan=-1).astype(int))
    return [list(modes), list(latent_classes(codes, k, starts=3))]


def scores(path, header, label_at):
    import sqlmine

    table = sqlmine.connect().read_csv(path, header=header, all_varchar=True)
    label = table.columns[label_at]
    truth = [value for (value,) in table.select(label).fetchall()]
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder, "rows.csv")
        table.select(f"* exclude ({label})").write_csv(str(rows))
        found = sqlmine.segment(rows)
        labels = [[row[-2] for row in found.assign(rows).relation.fetchall()]]
        labels += peers(rows, found.columns, len(set(truth))) if WITH_PEERS else []
    return len(set(truth)), len(found), [nmi(each, truth) for each in labels]


def quality():
    five = {name: (data("categorical", file), *rest) for name, (file, *rest) in LABELLED.items()}
    nine = {path.stem: (path, True, -1) for path in sorted(data("labelled").glob("*.csv"))}
    others = ["k-modes, told k", "StepMix, told k"] * WITH_PEERS
    table_head("NMI", "Data", "Classes", "Segments", "`segment`", *others)
    for tables in (five, nine):
        every = []
        for name, table in tables.items():
            classes, segments, figures = scores(*table)
            every.append(figures)
            table_row(name, classes, segments, *(f"{figure:.3f}" for figure in figures))
        means = (f"{mean(column):.3f}" for column in zip(*every, strict=True))
        table_row(f"Mean of these {len(tables)}", "", "", *means)


def adult(copies):
    import sqlmine

    logging.disable(logging.WARNING)
    con = sqlmine.connect()
    con.read_csv(data("categorical", "adult_arules.csv")).to_view("once")
    con.execute(f"create table adult as select once.* from once, range({copies})")
    return con


def ours(copies):
    import sqlmine

    con = adult(copies)
    # It imports some of its parts on first use.
    sqlmine.cactus(sqlmine.Query("from once limit 10"), ["sex", "race"], con=con).close()
    return lambda: sqlmine.segment("adult", k=K, con=con).assign("adult", con=con), len


def stepmix(copies):
    import numpy as np

    once = as_codes(adult(1).table("adult").df())
    latent_classes(once[:500], 2, starts=1)  # it imports some of its parts on first use
    codes = np.tile(once, (copies, 1))
    return lambda: latent_classes(codes, K, starts=1), len


def speed():
    table_head(f"Fitting {K} segments and labelling", "Rows", "sqlmine", "StepMix", "Ratio")
    for copies in (max(COPIES // 10, 1), COPIES):
        mine = run_once(contender(ours, copies))
        if copies < COPIES or not WITH_PEERS:
            table_row(f"{mine.answer:,}", mine, "", "")
            continue
        theirs = run_once(contender(stepmix, copies), timeout=PATIENCE)
        ratio = f"{(theirs.median if theirs else PATIENCE) / mine.median:.1f}"
        table_row(
            f"{mine.answer:,}",
            mine,
            theirs,
            "" if theirs.failure else "over " * (not theirs) + ratio,
        )


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    print(machine())
    for name in [word for word in sys.argv[1:] if word != "--ours-only"] or ["quality", "speed"]:
        {"quality": quality, "speed": speed}[name]()
