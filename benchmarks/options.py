"""Several thresholds on prepared baskets, beside the peers; and the options, beside plain mining.

python benchmarks/options.py [thresholds] [options]
"""

import math
import sys
from fractions import Fraction
from functools import partial

import contenders as who
import datasets
from harness import contender, machine, race, table_head, table_row
from itemsets import baskets_in, fastest, memory_beside, ratio

import sqlmine

SUPPORTS = [Fraction(each) for each in ("0.02", "0.01", "0.005", "0.003", "0.002", "0.001")]
FALLING = ["retail x40", "instacart mix3200000", "retail x40 text"]
# An input, a support and a confidence.
OPTIONS = [
    ("retail x40 sales", "0.001", 0.5),
    ("mushroom x200 sales", "0.25", 0.9),
]


def thresholds():
    columns = ("Input", "sqlmine", "Fastest peer", "Speed-up", "Memory / peer's")
    table_head("Six thresholds", *columns)
    for name in FALLING:
        path = datasets.path(name)
        counts = [math.ceil(baskets_in(path) * each) for each in SUPPORTS]
        ours = partial(contender, who.sqlmine_thresholds, path, SUPPORTS)
        peers = {
            f"rusket {method}": contender(who.rusket_thresholds, path, counts, method)
            for method in ("fpgrowth", "negfin", "eclat")
        }
        timings = race({"sqlmine": ours()}, peers)
        best = fastest(timings)
        mine, theirs = timings["sqlmine"], timings[best]
        memory = memory_beside(theirs, mine, ours)
        table_row(name, mine, f"{best}: {theirs}", ratio(theirs, mine), memory)


def task(name, path, support, confidence):
    who.imported_sqlmine()
    con = sqlmine.connect()

    def baskets(**roles):
        return who.sqlmine_baskets(path, con, **roles)

    def mine(**roles):
        return sqlmine.apriori(baskets(**roles), min_support=support)

    rules = mine().rules(min_confidence=confidence) if name == "recount" else None
    work = {
        "plain": mine,
        "value": lambda: mine(value="value"),
        "weight": lambda: mine(weight="weight"),
        "recount": lambda: rules.recount(baskets()),
        "profile": lambda: sqlmine.profile(baskets()),
    }
    return work[name], lambda result: result.min_support if name == "profile" else len(result)


def options():
    """`profile` takes no threshold, so its measure is plain mining at the one that it suggests."""
    others = ("value", "weight", "recount")
    table_head("Options", "Input", "Support", *others, "profile")
    for name, support, confidence in OPTIONS:
        path = datasets.path(name)
        runs = {
            each: contender(task, each, path, Fraction(support), confidence)
            for each in ("plain", *others, "profile")
        }
        suggested = sqlmine.profile(sqlmine.Baskets.from_rows(path, "basket", "item")).min_support
        runs["suggested"] = contender(task, "plain", path, suggested, confidence)
        timings = race(runs, {})
        ratios = [ratio(timings[each], timings["plain"]) for each in others]
        profile = f"{ratio(timings['profile'], timings['suggested'])} at {suggested}"
        table_row(name, support, *ratios, profile)


SECTIONS = {"thresholds": thresholds, "options": options}

if __name__ == "__main__":
    print(machine())
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
