"""Stored Parquet to itemsets and rules, beside the peers.

python benchmarks/itemsets.py [SECTION ...]
"""

import math
import statistics
import sys
from fractions import Fraction
from functools import cache

import contenders as who
import datasets
from harness import contender, machine, race, run_once, table_head, table_row

import sqlmine

# Each case is an input and a least count. The two "mix" inputs were kept aside while tuning.
LARGE = {
    "sparse": [
        ("retail x40", 3_500),
        ("retail x40", 17_000),
        ("instacart x25", 3_000),
        ("instacart x25", 10_000),
        ("quest 3200000", 6_400),
        ("quest 3200000", 16_000),
        ("online-retail x65", 25_000),
        ("BMS x260", 31_000),
    ],
    "text": [
        ("retail x40 text", 3_500),
        ("retail x40 text", 17_000),
        ("instacart x25 text", 3_000),
        ("instacart x25 text", 10_000),
    ],
    "dense": [
        ("mushroom x200", 400_000),
        ("mushroom x200", 250_000),
        ("chess x280", 630_000),
        ("chess x280", 540_000),
    ],
    "no-repeats": [
        ("instacart mix3200000", 3_200),
        ("instacart mix3200000", 10_000),
        ("chess mix900000", 720_000),
        ("chess mix900000", 630_000),
    ],
    "wide": [
        ("adult x42", 200_000),
        ("adult x42", 100_000),
        ("mushrooms x250", 700_000),
        ("mushrooms x250", 500_000),
    ],
    "pairs": [
        ("retail x13", 115),
        ("retail x13", 573),
        ("instacart x9", 119),
        ("instacart x9", 591),
    ],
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
COUNTING = [
    ("retail x40", 3_500),
    ("instacart x25", 3_000),
    ("mushroom x200", 400_000),
    ("long", 4_000),
    ("chess", 2_557),
    ("mushroom", 1_625),
    ("retail", 89),
    ("BMS", 60),
]
RULES = [("groceries", 10, 0.5, None), ("groceries", 60, 0.25, None), ("adult", 489, 0.6, 10)]
# Where the slower peers are given time to finish, and which of them.
PATIENT = {
    ("retail", 44): ("pyfim fpgrowth", "mlxtend", "efficient-apriori"),
    ("chess", 1_918): ("pyfim fpgrowth", "mlxtend", "efficient-apriori"),
    ("retail x40", 3_500): ("pyfim fpgrowth",),
    ("mushroom x200", 400_000): ("pyfim fpgrowth",),
}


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


def large(section):
    columns = ("Input", "Count", "Itemsets", "sqlmine", "Fastest peer", "", "Speed-up")
    table_head(section, *columns, "Under a limit", "Extra time", "Memory / peer's")
    longest, stopped = 2 if section == "pairs" else None, {}
    for name, least in LARGE[section]:
        path, limit = datasets.path(name), "1GB" if section == "text" else "400MB"
        mine = {
            "sqlmine": ours(path, least, longest),
            "sqlmine limited": ours(path, least, longest, memory_limit=limit),
        }
        # A peer that was stopped is not run again, unless it is one of the likeliest: those get
        # another try on each input.
        always = ("rusket fpgrowth", "rusket negfin", "rusket eclat", "fastapriori")
        likely = ("rusket fin", "pyfim fpgrowth")
        rivals = {
            peer: run
            for peer, run in peers(path, least, longest).items()
            if peer in always
            or peer not in stopped
            or (peer in likely and name not in stopped[peer])
        }
        timings = race(mine, rivals, patience=3)
        for peer in rivals:
            if not timings[peer]:
                stopped.setdefault(peer, []).append(name)
        best, free, limited = fastest(timings), timings["sqlmine"], timings["sqlmine limited"]
        memory = (
            [f"{limited.median / free.median - 1:+.0%}", f"{limited.peak / timings[best].peak:.2f}"]
            if limited
            else []
        )
        row = (name, f"{least:,}", f"{free.answer[0]:,}", free, best, timings[best])
        table_row(*row, ratio(timings[best], free), limited, *memory)
    print("\nStopped:", stopped)


def fimi():
    table_head(
        "fimi",
        "Input",
        "Count",
        "Itemsets",
        "sqlmine",
        "Fastest peer",
        "",
        "Speed-up",
        "On pyfim apriori",
        "On pyfim fpgrowth",
    )
    speedups = []
    for name, least in FIMI:
        path = datasets.path(name)
        native = {n: c for n, c in peers(path, least).items() if n.startswith(("rusket", "pyfim"))}
        timings = race({"sqlmine": ours(path, least)}, native, patience=4)
        best, mine = fastest(timings), timings["sqlmine"]
        rivals = [timings[each] for each in (best, "pyfim apriori", "pyfim fpgrowth")]
        speedups.append(
            [(each.median if each else each.stopped_at) / mine.median for each in rivals]
        )
        table_row(
            name,
            f"{least:,}",
            f"{mine.answer[0]:,}",
            mine,
            best,
            timings[best],
            *(ratio(each, mine) for each in rivals),
        )
    means = (math.prod(column) ** (1 / len(column)) for column in zip(*speedups, strict=True))
    table_row("geometric mean", *[""] * 5, *(f"{mean:.2f}" for mean in means))


def fimi_text():
    table_head("fimi-text", "Input", "Count", "Itemsets", "sqlmine", "pyfim apriori", "Speed-up")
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


def slower_peers():
    table_head("slower-peers", "Input", "Count", "sqlmine", "Peer", "", "Speed-up")
    for (name, least), rivals in PATIENT.items():
        path = datasets.path(name)
        timings = race({"sqlmine": ours(path, least)}, {})
        mine = timings["sqlmine"]
        for peer in rivals:
            timings[peer] = run_once(peers(path, least)[peer], timeout=35 * mine.median)
            table_row(name, f"{least:,}", mine, peer, timings[peer], ratio(timings[peer], mine))
        fastest(timings)


def rules():
    table_head(
        "rules",
        "Input",
        "Count",
        "Confidence",
        "Consequents",
        "Rules",
        "sqlmine",
        "Peer",
        "",
        "Speed-up",
    )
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
            table_row(*row, mine, peer, theirs, ratio(theirs, mine))


def segments():
    table_head(
        "segments",
        "Input, 300 stores",
        "Support",
        "Itemsets",
        "sqlmine",
        "A loop over rusket",
        "Speed-up",
    )
    for name, support in (
        ("retail x40 stores", "0.01"),
        ("retail x40 stores", "0.002"),
        ("instacart x25 stores", "0.005"),
    ):
        arguments = (datasets.path(name), Fraction(support))
        timings = race(
            {"sqlmine": contender(who.sqlmine_by_segment, *arguments)},
            {
                way: contender(who.rusket_by_segment, *arguments, way)
                for way in ("fpgrowth", "negfin", "eclat")
            },
        )
        mine, best = timings["sqlmine"], timings[fastest(timings)]
        table_row(name, support, f"{mine.answer[0]:,}", mine, best, ratio(best, mine))


def counting():
    ways = ("hash", "bitmap", "projected")
    table_head("counting", "Input", "Count", "auto", *ways, "auto / best")
    for name, least in COUNTING:
        path = datasets.path(name)
        forced = {way: ours(path, least, counting=way) for way in ways}
        timings = race({"sqlmine": ours(path, least)}, forced, must_beat_ours=True)
        check_answers(timings)
        best = min(timing.median for timing in timings.values() if timing)
        cells = (f"{each.median:.3g} s" if each else each for each in timings.values())
        table_row(name, f"{least:,}", *cells, f"{timings['sqlmine'].median / best:.2f}")


SECTIONS = {name: contender(large, name) for name in LARGE} | {
    "fimi": fimi,
    "fimi-text": fimi_text,
    "slower-peers": slower_peers,
    "rules": rules,
    "segments": segments,
    "counting": counting,
}

if __name__ == "__main__":
    print(machine())
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
