"""The planted clusters of the paper's experiments, and large domains."""

import pytest
from cluster_helpers import frozen, regions

import sqlmine
from sqlmine import Query, generate

L, H, BOTH = range(10), range(10, 20), range(20)
APART = [[L, L], [H, H]]
OVERLAPPING = [[L, L, L], [H, H, H], [L, H, H]]
PAPER = {"expected": "uniform", "alpha": 3, "subspace": False}


def as_regions(planted):
    return {
        frozen({f"a{at}": side for at, side in enumerate(sides, 1) if side}) for sides in planted
    }


def found_in(planted, seed=0, attributes=None, rows=1_000_000, **options):
    table = generate.clusters(
        rows, attributes=attributes or len(planted[0]), planted=planted, seed=seed
    )
    return set(map(frozen, regions(sqlmine.cactus(Query(table.sql), **options))))


@pytest.mark.parametrize("seeds", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("options", [PAPER, {}], ids=["paper", "defaults"])
@pytest.mark.parametrize(
    ("planted", "maximal"), [(APART, APART), (OVERLAPPING, [[L, L, L], [BOTH, H, H]])]
)
def test_planted_clusters_are_recovered_exactly(planted, maximal, options, seeds):
    for seed in range(seeds):
        assert found_in(planted, seed, **options) == as_regions(maximal), seed


def test_subspaces_add_two_clusters_on_two_columns():
    assert found_in(OVERLAPPING, expected="uniform", keep="all") == as_regions(
        [[L, L, L], [BOTH, H, H], [L, BOTH, None], [L, None, BOTH]]
    )


def test_clusters_on_four_of_twenty_attributes():
    planted = [[L, None, L, L, None, L], [None] * 5 + [H, None, H, H, H], [None] * 16 + [H] * 4]
    assert found_in(planted, attributes=20, rows=300_000) == as_regions(planted)


@pytest.mark.slow
@pytest.mark.parametrize("expected", ["uniform", "marginal"])
def test_a_column_of_100_000_values(expected):
    rows = Query(
        "select range % 100000 as product, range % 5 as shop, range % 5 * 2 + range // 100000 % 2 as "
        "clerk from range(3000000)"
    )
    found = regions(sqlmine.cactus(rows, expected=expected))
    assert [region["shop"] for region in found] == [[str(shop)] for shop in range(5)]
    for shop, region in enumerate(found):
        assert set(map(int, region["product"])) == set(range(shop, 100_000, 5))
