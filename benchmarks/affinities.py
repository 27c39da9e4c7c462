"""Affinities: whether shuffled baskets give none, whether planted ones come first, and the speed.

python benchmarks/affinities.py [shuffles] [planted] [speed]
"""

import logging
import sys

import datasets
import duckdb
import numpy as np
import pyarrow as pa
from harness import contender, machine, race, run_once, table_head, table_row

import sqlmine

SEEDS = 20
NULL_DATA = ("groceries", "instacart", "online-retail", "uneven")
# In a round every basket trades once. A giant one parts with few items a trade, so it takes many.
FIRST_ROUNDS, ROUNDS_A_SEED = 160, 16


def rows_of(name):
    """Each row's basket and item, both numbered from 0."""
    if name == "uneven":
        return uneven_baskets(np.random.default_rng(0))
    select = f"select distinct basket, item from '{datasets.path(name)}' order by all"
    return [
        np.unique(column, return_inverse=True)[1]
        for column in duckdb.sql(select).fetchnumpy().values()
    ]


def uneven_baskets(rng, baskets=30_000, items=1500):
    """From one item to several hundred, with a few items that most large baskets have."""
    draws = np.ceil(rng.lognormal(1.2, 1.3, baskets)).astype(int)
    chances = 1 / np.arange(1, items + 1)
    drawn = rng.choice(items, draws.sum(), p=chances / chances.sum())
    return np.divmod(np.unique(np.repeat(np.arange(baskets), draws) * items + drawn), items)


def curveball(rng, basket, item, rounds):
    """Pair the baskets off; each two deal out again the items that only one of them has."""
    items = item.max() + 1
    for _ in range(rounds):
        trade = rng.permutation(basket.max() + 1)[basket] // 2
        order = np.argsort(trade * items + item)
        basket, item, trade = basket[order], item[order], trade[order]
        is_repeat = np.diff(trade * items + item, prepend=-1) == 0
        free = np.flatnonzero(~(is_repeat | np.roll(is_repeat, -1)))
        item[free] = item[free[np.argsort(trade[free] + rng.random(len(free)))]]
    return basket, item


def find(basket, item, **options):
    baskets = sqlmine.Baskets.from_rows(
        pa.table({"basket": basket, "item": item}), "basket", "item"
    )
    with sqlmine.affinities(baskets, **options) as found:
        return [set(items) for items, *_ in found.relation.fetchall()]


def shuffles(names=NULL_DATA):
    title = f"Shuffles of {SEEDS} in which anything is listed"
    table_head(title, "Data", "Together", "Apart", "Together, min_ratio=1", "Apart, min_ratio=1")
    asked = [{"apart": apart, "min_ratio": ratio} for ratio in (1.5, 1) for apart in (False, True)]
    for name in names:
        rows = curveball(np.random.default_rng(SEEDS), *rows_of(name), FIRST_ROUNDS)
        listed = []
        for seed in range(SEEDS):
            rows = curveball(np.random.default_rng(seed), *rows, ROUNDS_A_SEED)
            loose = [bool(find(*rows, top=None, **options)) for options in asked[2:]]
            # What the default floor lists, the lowest lists too.
            strict = [
                is_any and bool(find(*rows, top=None, **options))
                for is_any, options in zip(loose, asked, strict=False)
            ]
            listed.append(strict + loose)
        table_row(name, *np.sum(listed, axis=0))


def plant(rng, basket, item):
    """Two pairs and a triple, each added to a fiftieth of the baskets, and two substitutes."""
    by_popularity = np.argsort(-np.bincount(item), kind="stable")
    kept, dropped = substitutes = by_popularity[[2, 5]]
    stays = ~((item == dropped) & np.isin(basket, basket[item == kept]))
    basket, item = basket[stays], item[stays]
    sets = [by_popularity[places] for places in ([20, 50], [30, 90], [40, 60, 80])]
    for items in sets:
        chosen = rng.choice(basket.max() + 1, (basket.max() + 1) // 50, replace=False)
        basket = np.append(basket, np.repeat(chosen, len(items)))
        item = np.append(item, np.tile(items, len(chosen)))
    return basket, item, [set(items) for items in sets], set(substitutes)


def planted():
    columns = ("Places of two pairs and a triple", "Sets listed", "Place of the substitutes")
    table_head("Planted in shuffled baskets", "Data", *columns)
    for name in NULL_DATA:
        rng = np.random.default_rng(0)
        *rows, sets, substitutes = plant(rng, *curveball(rng, *rows_of(name), 2 * ROUNDS_A_SEED))
        together, apart = find(*rows), find(*rows, apart=True)
        places = ", ".join(place(items, together) for items in sets)
        table_row(name, places, len(together), place(substitutes, apart))


def place(items, listed):
    return str(listed.index(items) + 1) if items in listed else "missed"


def mining(name, miner, memory_limit=None, **options):
    import sqlglot.dialects.duckdb  # noqa: F401 - sqlglot would import it on first use

    con = sqlmine.connect(memory_limit=memory_limit)
    baskets = sqlmine.Baskets.from_rows(datasets.path(name), "basket", "item", con=con)
    return lambda: getattr(sqlmine, miner)(baskets, **options), lambda found: found.relation.limit(
        20
    ).fetchall()


def speed():
    columns = (
        "apriori at 0.001",
        "affinities",
        "Ratio",
        "apart=True",
        "Ratio",
        "affinities in 1 GB",
    )
    table_head(f"Speed ({machine()})", "Data", *columns)
    for name in ("instacart", "instacart x25"):
        datasets.path(name)
        contenders = {
            "apriori": contender(mining, name, "apriori", min_support=0.001),
            "together": contender(mining, name, "affinities"),
            "apart": contender(mining, name, "affinities", apart=True),
        }
        apriori, together, apart = race(contenders, {}).values()
        confined = run_once(contender(mining, name, "affinities", memory_limit="1GB"))
        if confined and confined.answer != together.answer:
            raise SystemExit(f"On {name}, a memory limit changed the result.")
        ratios = [f"{each.median / apriori.median:.1f}" for each in (together, apart)]
        table_row(name, apriori, together, ratios[0], apart, ratios[1], confined)


if __name__ == "__main__":
    logging.getLogger("sqlmine").setLevel(logging.ERROR)
    sections = {section.__name__: section for section in (shuffles, planted, speed)}
    for section in sys.argv[1:] or sections:
        sections[section]()
