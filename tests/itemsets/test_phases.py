"""What a script shows of the algorithm, and which way of counting the baskets get."""

import random
import re

import pytest

from sqlmine import apriori

import oracle
from making import baskets_of, counts


def banners(found):
    return re.findall(r"(?m)^-- ==== (.*) ====$", found.sql)


def test_a_script_names_each_level_s_join_prune_and_count():
    phases = banners(apriori(baskets_of(["abc", "abc", "ab", "c"]), min_count=2))
    assert phases[phases.index("Encode") : phases.index("Decode")] == [
        "Encode",
        "Count, level 1",
        "Count, level 2",
        "Join, level 3",
        "Prune, level 3",
        "Count, level 3",
    ]


def test_pairs_on_bitmaps_are_joined_but_not_pruned():
    phases = banners(apriori(baskets_of(["ab", "ab", "a", "b"]), min_count=2, counting="bitmap"))
    assert [phase for phase in phases if phase.endswith("2")] == ["Join, level 2", "Count, level 2"]


def test_nothing_is_counted_once_every_candidate_is_pruned():
    phases = banners(apriori(baskets_of(["ab", "ac", "b", "b", "c", "c"]), min_count=1))
    assert phases[phases.index("Decode") - 1] == "Prune, level 3"


@pytest.mark.parametrize(
    ("baskets", "items", "length", "min_count", "ways"),
    [
        (100, 12, 4, 3, ["hash", "hash"]),
        (2000, 400, 6, 2, ["hash", "projected"]),
        (600, 30, 10, 25, ["bitmap", "projected"]),
        (600, 80, 16, 13, ["bitmap", "bitmap"]),
    ],
    ids=["small", "sparse", "dense", "dense with many items"],
)
def test_the_way_of_counting_follows_the_baskets(baskets, items, length, min_count, ways):
    rng = random.Random(items)
    lists = [rng.sample(range(items), length) for _ in range(baskets)]
    found = apriori(baskets_of(lists), min_count=min_count, max_length=3)
    assert [level.counting for level in found.levels[1:]] == ways
    assert counts(found) == oracle.frequent(lists, min_count, max_length=3)
