"""Which clusters keep="best" chooses."""

import random
from itertools import combinations
from math import hypot, log, prod, sqrt

import pytest
from cluster_helpers import Definition, connection_with, frozen, random_table, regions

import sqlmine
from sqlmine import Limits, Query, generate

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


def gain(truth, sides):
    count = truth.count(sides)
    return count * log(count / len(truth.rows) / prod(map(truth.share, sides)))


def best_beginning(truth, region):
    sides = [tuple(v for v in domain if v in region) for domain in truth.domains.values()]
    sides = [side for side in sides if side and truth.share(side) >= 0.01]
    pairs = {pair: gain(truth, pair) for pair in combinations(sides, 2)}
    first = max(pairs, key=pairs.get, default=())
    sides.sort(key=lambda s: (s not in first, -sum(pairs[pair] for pair in pairs if s in pair)))
    beginnings = [
        sides[:size]
        for size in range(len(sides), 1, -1)
        if truth.is_dense(sides[:size]) and truth.count(sides[:size]) * 100 >= len(truth.rows)
    ]
    best = max(beginnings, key=lambda b: gain(truth, b) * sqrt(truth.count(b)), default=())
    return tuple(sorted(best))


def inside(truth, sides):
    return {at for at, row in enumerate(truth.rows) if not any(map(row.isdisjoint, sides))}


def repeats(truth, worse, better):
    a, b = (
        [
            truth.count([*sides, [value]]) / truth.count(sides) - truth.share([value])
            for value in truth.frequency
        ]
        for sides in (worse, better)
    )
    is_alike = sum(map(prod, zip(a, b, strict=True))) / hypot(*a) / hypot(*b) > 0.2
    part = gain(truth, worse) / gain(truth, better)
    if {side[0][0] for side in worse} & {side[0][0] for side in better}:
        return is_alike or part < 0.1
    return is_alike and part < 0.5


def default_choice(rows):
    """The choice as the manual describes it, for a table in which no column copies another."""
    truth = Definition(rows, 1.25, uniform=False, significance=0.05)
    maximal = truth.clusters(subspace=True, dense_only=False)
    candidates = {best_beginning(truth, region) for region in maximal} - {()}
    unlike = []
    for sides in sorted(candidates, key=lambda sides: -gain(truth, sides)):
        if not any(repeats(truth, sides, better) for better in unlike):
            unlike.append(sides)
    chosen, seen = [], set()
    for sides in unlike:
        if 3 * len(inside(truth, sides) - seen) >= truth.count(sides):
            chosen.append(frozenset(value for side in sides for value in side))
        seen |= inside(truth, sides)
    return chosen[:10]


@pytest.mark.parametrize("seed", range(12))
def test_the_default_choice_is_that_of_the_manual(seed):
    rows = random_table(seed) * 3
    found = sqlmine.cactus("t", con=connection_with(rows))
    assert list(map(frozen, regions(found))) == default_choice(rows)


def test_weak_pairs_are_vouched_for_as_the_definition_says():
    rng = random.Random(1)
    rows = [
        [s if rng.random() < 0.5 else rng.choice("abc") for _ in range(14)] for s in "abc" * 130
    ]
    found = sqlmine.cactus("t", con=connection_with(rows))
    truth = Definition(rows, 1.25, uniform=False, significance=0.05)
    assert {((a, x), (b, y)) for a, x, b, y, *_ in found.connections.fetchall()} == truth.connected
    sizes = {step.name: step.rows for step in found.steps}
    assert sizes["vouched_pairs"] > sizes["beyond_chance"]


def test_a_column_that_repeats_another_does_not_make_the_top_cluster():
    rows = Query("""
        select hash(i) % 8 as state, 'code ' || hash(i) % 8 as abbreviation,
            i % 2 as plan, if(i % 7 = 0, 1 - i % 2, i % 2) as channel
        from range(2000) t(i)
    """)
    assert [list(region) for region in regions(sqlmine.cactus(rows))] == [["plan", "channel"]] * 2


def test_a_handful_by_default_and_the_rest_as_the_note_advises():
    rows = Query("select 'a' || i % 14 as a, 'b' || i % 14 as b from range(700) t(i)")
    found = sqlmine.cactus(rows)
    assert len(found) == 10
    assert "max_clusters=14 gives them all" in found.notes[-1]
    assert len(sqlmine.cactus(rows, max_clusters=14)) == 14
    narrow = sqlmine.cactus(rows, limits=Limits(clusters=3))
    assert (len(narrow), "most promising" in narrow.notes[0]) == (3, True)


def test_no_cluster_is_left_empty_by_better_ones():
    rows = Query("select i % 2 a, i % 2 b, i // 2 % 3 c, i // 2 % 3 d from range(600) t(i)")
    found = sqlmine.cactus(rows)
    assert {row[-1] for row in found.assign(rows).relation.fetchall()} == {1, 2, 3}
    assert len(found) == 3


def test_merging_equal_rows_changes_nothing(monkeypatch):
    con = connection_with(random_table(5) * 8)
    apart = sqlmine.cactus("t", con=con)
    monkeypatch.setattr("sqlmine.clusters.table._ROWS_WORTH_MERGING", 0)
    merged = sqlmine.cactus("t", con=con)
    assert "merged" in [step.name for step in merged.steps]
    assert merged.relation.fetchall() == apart.relation.fetchall() != []
    assert merged.profiles.fetchall() == apart.profiles.fetchall()
    assert merged.coverage == apart.coverage


@pytest.mark.parametrize(
    ("rows", "seeds"),
    [(50_000, 1), *(pytest.param(rows, 20, marks=pytest.mark.slow) for rows in (50_000, 100_000))],
)
def test_the_generated_table_gives_its_two_clusters(rows, seeds):
    def is_found(seed):
        found = sqlmine.cactus(Query(generate.clusters(rows, seed=seed).sql))
        sides = found.relation.select("flatten(map_values(region)), count").fetchall()
        tenths = sorted(sorted({int(value) // 10 for value in values}) for values, _ in sides)
        return tenths == [[0], [1]] and all(count >= 0.8 * 0.05 * rows for _, count in sides)

    assert sum(map(is_found, range(seeds))) >= 0.95 * seeds
