"""From a stored file to itemsets and rules, beside the peers.

    python benchmarks/itemsets.py [large] [segments] [fimi] [rules]

In place of `large`, name some of its kinds: sparse, text, dense, wide, pairs.
"""

import statistics
import sys
from fractions import Fraction
from functools import cache, partial

import contenders as who
import datasets
from harness import contender, machine, race, run_once, table_head, table_row

import sqlmine

# Each case is an input and a least count. The two "mix" inputs were kept aside while tuning.
LARGE = {
    "sparse": [
        ("online-retail x65", 25_000),
        ("BMS x260", 31_000),
        ("retail x40", 17_000),
        ("retail x40", 3_500),
        ("instacart mix3200000", 10_000),
        ("instacart mix3200000", 3_200),
    ],
    "text": [("retail x40 text", 17_000), ("instacart x25 text", 3_000)],
    "dense": [("mushroom x200", 400_000), ("chess x280", 540_000), ("chess mix900000", 630_000)],
    "wide": [("adult x42", 200_000), ("mushrooms x250", 500_000)],
    "pairs": [("retail x13", 115)],
}
FIMI = [
    ("chess", 2_557),
    ("chess", 1_918),
    ("mushroom", 1_625),
    ("mushroom", 813),
    ("retail", 89),
    ("retail", 44),
    ("T10I4D100K", 100),
    ("T10I4D100K", 25),
    ("BMS", 60),
]
RULES = [("groceries", 10, 0.5, None), ("adult", 489, 0.6, 10)]
# Any other peer, once it has been stopped on a large input, is not run again.
LIKELIEST = ("rusket fpgrowth", "rusket negfin", "rusket eclat", "fastapriori")


def peers(path, least, longest=None):
    fast = {
        f"{name} {method}": contender(function, path, least, longest, method)
        for name, function, methods in (
            ("rusket", who.rusket_itemsets, ("fpgrowth", "negfin", "eclat", "fin")),
            ("pyfim", who.pyfim_itemsets, ("fpgrowth", "eclat", "apriori")),
        )
        for method in methods
    }
    pairs = {}
    if longest == 2:
        pairs["fastapriori"] = contender(who.fastapriori_pairs, path, least, baskets_in(path))
    slow = {"mlxtend": who.mlxtend_itemsets, "efficient-apriori": who.efficient_apriori_itemsets}
    return (
        fast
        | pairs
        | {name: contender(function, path, least, longest) for name, function in slow.items()}
    )


@cache
def baskets_in(path):
    with sqlmine.connect() as con:
        rows = con.read_parquet(str(path))
        counted = "count(distinct basket)" if "basket" in rows.columns else "count(*)"
        return rows.aggregate(counted).fetchall()[0][0]


def ours(path, least, longest=None, **options):
    """Asks for a share, as users do, which leaves sqlmine to find the number of baskets."""
    return contender(
        who.sqlmine_itemsets, path, least, longest, Fraction(least, baskets_in(path)), **options
    )


def check_answers(timings):
    expected = timings["sqlmine"].answer
    wrong = [name for name, timing in timings.items() if timing and timing.answer != expected]
    if failed := [name for name, timing in timings.items() if timing.failure]:
        raise SystemExit(f"{failed} failed.")
    if wrong or not timings["sqlmine"]:
        raise SystemExit(f"{wrong} do not agree with sqlmine's answer, {expected}.")


def fastest(timings):
    """The best peer's name, having checked every answer against sqlmine's."""
    check_answers(timings)
    return min(
        (name for name in timings if timings[name] and not name.startswith("sqlmine")),
        key=lambda n: timings[n].median,
    )


def ratio(theirs, mine):
    return (
        f"{theirs.median / mine.median:.2f}"
        if theirs
        else f"over {(theirs.stopped_at or 0) / mine.median:.0f}"
    )


def large(kinds=tuple(LARGE)):
    columns = ("Kind", "Input", "Count", "Itemsets", "sqlmine", "Fastest peer", "Speed-up")
    table_head("Large inputs", *columns, "Memory / peer's")
    stopped = set()
    for kind in kinds:
        for name, least in LARGE[kind]:
            asked = (datasets.path(name), least, 2 if kind == "pairs" else None)
            rivals = {peer: run for peer, run in peers(*asked).items() if peer not in stopped}
            if kind in ("dense", "wide"):  # the first sets the time that the others get
                rivals = {"rusket eclat": rivals["rusket eclat"]} | rivals
            timings = race({"sqlmine": ours(*asked)}, rivals, patience=2)
            stopped |= {peer for peer in rivals if not timings[peer] and peer not in LIKELIEST}
            best = fastest(timings)
            mine, theirs = timings["sqlmine"], timings[best]
            memory = memory_beside(theirs, mine, partial(ours, *asked))
            row = (kind, name, f"{least:,}", f"{mine.answer[0]:,}", mine, f"{best}: {theirs}")
            table_row(*row, ratio(theirs, mine), memory)


def memory_beside(theirs, mine, under):
    """Where that is over a half, also one run `under` a limit of a third of the peer's memory."""
    share = f"{mine.peak / theirs.peak:.2f}"
    if mine.peak <= theirs.peak / 2:
        return share
    limited = run_once(under(memory_limit=f"{theirs.peak / 3:.0f}MiB"))
    if not limited:
        return f"{share}; limited, {limited}"
    check_answers({"sqlmine": mine, "limited": limited})
    return (
        f"{share}; limited, {limited.peak / theirs.peak:.2f} "
        f"with {limited.median / mine.median - 1:+.0%} time"
    )


def fimi():
    table_head("Small files", "Input", "Count", "Itemsets", "sqlmine", "pyfim apriori", "Speed-up")
    speedups = []
    for name, least in FIMI:
        arguments = (datasets.fimi_file(name), least)
        timings = race(
            {"sqlmine": contender(who.sqlmine_lines, *arguments)},
            {"pyfim": contender(who.pyfim_lines, *arguments)},
        )
        check_answers(timings)
        mine, theirs = timings.values()
        speedups.append(theirs.median / mine.median)
        table_row(name, f"{least:,}", f"{mine.answer[0]:,}", mine, theirs, ratio(theirs, mine))
    table_row("geometric mean", *[""] * 4, f"{statistics.geometric_mean(speedups):.2f}")


def rules():
    columns = ("Input", "Count", "Confidence", "Consequents", "Rules", "sqlmine", "Peer")
    table_head("Rules", *columns, "Speed-up")
    for name, *settings in RULES:
        path = datasets.path(name)
        # pyfim makes only one-item consequents, and mlxtend only all of them.
        for peer, function, longest in (
            ("pyfim", who.pyfim_rules, 1),
            ("mlxtend", who.mlxtend_rules, None),
        ):
            mine = {"sqlmine": contender(who.sqlmine_rules, path, *settings, longest)}
            timings = race(mine, {peer: contender(function, path, *settings)})
            fastest(timings)
            mine, theirs = timings.values()
            row = (name, *settings[:2], "one item" if longest else "any", f"{mine.answer:,}")
            table_row(*row, mine, f"{peer}: {theirs}", ratio(theirs, mine))


def segments():
    columns = ("Input", "Support", "Itemsets", "sqlmine", "A loop over rusket", "Speed-up")
    table_head("300 segments", *columns, "Memory / peer's")
    for name, support in (("retail x40 stores", "0.01"), ("instacart x25 stores", "0.005")):
        arguments = (datasets.path(name), Fraction(support))
        timings = race(
            {"sqlmine": contender(who.sqlmine_by_segment, *arguments)},
            {
                way: contender(who.rusket_by_segment, *arguments, way)
                for way in ("fpgrowth", "negfin", "eclat")
            },
        )
        mine, best = timings["sqlmine"], timings[fastest(timings)]
        memory = memory_beside(best, mine, partial(contender, who.sqlmine_by_segment, *arguments))
        table_row(name, support, f"{mine.answer[0]:,}", mine, best, ratio(best, mine), memory)


SECTIONS = {"large": large, "segments": segments, "fimi": fimi, "rules": rules}

if __name__ == "__main__":
    print(machine())
    for word in sys.argv[1:] or SECTIONS:
        (partial(large, [word]) if word in LARGE else SECTIONS[word])()
