"""Several thresholds on prepared baskets, beside the peers; and the options, beside plain mining.

python benchmarks/options.py [SECTION ...]
"""

import sys
from fractions import Fraction

import contenders as who
import datasets
from harness import contender, machine, race, table_head, table_row
from itemsets import baskets_in, fastest, ratio

import sqlmine

SUPPORTS = [Fraction(each) for each in ("0.02", "0.01", "0.005", "0.003", "0.002", "0.001")]
FALLING = ["retail x40", "instacart x25", "instacart mix3200000"]
FALLING_TEXT = ["retail x40 text", "instacart x25 text"]
# An input, a support and a confidence.
OPTIONS = [
    ("retail x40 sales", "0.001", 0.5),
    ("instacart x25 sales", "0.001", 0.2),
    ("mushroom x200 sales", "0.25", 0.9),
]


def thresholds(inputs):
    columns = ("Input", "Itemsets, last", "sqlmine", "Unprepared", "Fastest peer", "", "Speed-up")
    table_head("supports from 0.02 down to 0.001", *columns, "Memory / peer's")
    for name in inputs:
        path = datasets.path(name)
        counts = [-(-baskets_in(path) * each.numerator // each.denominator) for each in SUPPORTS]
        ours = {
            "sqlmine": contender(who.sqlmine_thresholds, path, SUPPORTS, prepare=True),
            "sqlmine unprepared": contender(who.sqlmine_thresholds, path, SUPPORTS, prepare=False),
        }
        peers = {
            f"rusket {method}": contender(who.rusket_thresholds, path, counts, method)
            for method in ("fpgrowth", "negfin", "eclat")
        }
        timings = race(ours, peers)
        best, mine = fastest(timings), timings["sqlmine"]
        row = (name, f"{mine.answer[-1][0]:,}", mine, timings["sqlmine unprepared"])
        theirs = timings[best]
        table_row(*row, best, theirs, ratio(theirs, mine), f"{mine.peak / theirs.peak:.2f}")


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
    table_head("options, in times plain's time", "Input", "Support", "Plain", *others, "profile")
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
        table_row(name, support, timings["plain"], *ratios, profile)


SECTIONS = {
    "thresholds": contender(thresholds, FALLING),
    "thresholds-text": contender(thresholds, FALLING_TEXT),
    "options": options,
}

if __name__ == "__main__":
    print(machine())
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
