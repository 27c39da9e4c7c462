"""Which clusters keep="best" chooses."""

from cluster_helpers import connection_with, regions

import sqlmine

PLAIN = [(a, b, c) for a in "mn" for b in "mn" for c in "mn"]


def test_a_cluster_like_a_better_one_is_passed_over():
    rows = [("a", "x", "p")] * 60 + [("a", "y", "q")] * 50 + PLAIN * 50
    con = connection_with([(*row, row[0] == "a") for row in rows] + [("a", "m", "m", False)] * 60)
    strict, loose = (
        regions(sqlmine.cactus("t", con=con, max_similarity=most, min_gain=0)) for most in (0.2, 1)
    )
    second = [{"y"} <= set(region.get("c1", ())) for region in loose]
    assert any(second)
    assert len(strict) < len(loose)
    assert all(region in loose for region in strict)


def test_a_detail_of_a_better_cluster_is_passed_over():
    con = connection_with([("a", "x", "p")] * 900 + [("b", "y", "q")] * 24 + PLAIN * 150)
    detail = {"c0": ["b"], "c1": ["y"], "c2": ["q"]}
    options = {"con": con, "max_similarity": 1}
    assert detail in regions(sqlmine.cactus("t", min_gain=0, **options))
    assert detail not in regions(sqlmine.cactus("t", min_gain=0.2, **options))
