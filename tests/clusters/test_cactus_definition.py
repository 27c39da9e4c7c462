"""CACTUS against the definition of a cluster and the paper's example."""

import random
from itertools import combinations, product

import pytest
from cluster_helpers import Definition, connection_with, counted, random_table

import sqlmine
from sqlmine.clusters import summaries


def mine(rows, **options):
    columns = [f"c{at}" for at in range(len(rows[0]))]
    return sqlmine.cactus("t", columns, con=connection_with(rows), **options)


def tangled_table(seed):
    """Few rows on larger domains: nearly a random graph, with many overlapping clusters."""
    rng = random.Random(seed)
    return [tuple(f"v{rng.randrange(size)}" for size in (7, 6, 6, 4)) for _ in range(30)]


@pytest.mark.parametrize("subspace", [True, False])
@pytest.mark.parametrize("seed", range(18))
def test_all_clusters_are_those_of_the_definition(seed, subspace):
    rows = random_table(seed)
    alpha, expected, significance = [
        (1.25, "uniform", 1), (1.1, "marginal", 1), (1.25, "marginal", 0.05)
    ][seed % 3]  # fmt: skip
    truth = Definition(rows, alpha, uniform=expected == "uniform", significance=significance)
    options = {"alpha": alpha, "expected": expected, "significance": significance}
    found = mine(rows, kappa=5, keep="all", subspace=subspace, **options)
    assert counted(found) == truth.clusters(subspace=subspace)
    pairs = found.connections.fetchall()
    assert {((a, x), (b, y)) for a, x, b, y, *_ in pairs} == truth.connected


@pytest.mark.parametrize("subspace", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_overlapping_clusters_are_all_found(seed, subspace):
    rows = tangled_table(seed)
    truth = Definition(rows, 1, uniform=True).clusters(subspace=subspace)
    found = mine(rows, alpha=1, expected="uniform", kappa=7, keep="all", subspace=subspace)
    assert len(truth) > 3
    assert counted(found) == truth


@pytest.mark.parametrize("kappa", [1, 2])
@pytest.mark.parametrize("skip_widest", [False, True])
def test_a_small_kappa_finds_every_cluster_that_it_distinguishes(kappa, skip_widest, monkeypatch):
    if skip_widest:
        monkeypatch.setattr(summaries, "_SMALL_SELF_JOIN", 0)
    rows = tangled_table(kappa)
    truth = Definition(rows, 1, uniform=True)
    every = truth.clusters(subspace=True)
    sides = {name: kappa_projections(truth, name, kappa) for name in truth.domains}
    distinguished = {
        cluster
        for cluster in every
        if all(frozenset(v for v in cluster if v[0] == name) in sides[name] for name, _ in cluster)
    }
    found = counted(mine(rows, alpha=1, expected="uniform", kappa=kappa, keep="all"))
    assert distinguished
    assert distinguished <= set(found)
    assert found.items() <= every.items()


def kappa_projections(truth, name, kappa):
    own, found = truth.domains[name], set()
    for other in set(truth.domains) - {name}:
        through = set()
        for chosen in (s for size in range(1, kappa + 1) for s in combinations(own, size)):
            if common := [v for v in truth.domains[other] if truth.admits(chosen, v)]:
                through.add(frozenset(v for v in own if truth.admits(common, v)))
        found |= through | {a & b for a in found for b in through}
    return found


def test_the_similarity_table_of_the_paper():
    rows = [(a, b, None) for a, b in product(["a1", "a2", "a3", "a4"], ["b1", "b2"])] * 40
    rows += [(None, b, c) for b, c in product(["b1", "b2", "b3"], ["c1", "c2"])] * 40
    rows += [("a1", "b4", "c3"), ("a2", "b3", "c4")]
    found = mine(rows, expected="uniform", alpha=1, keep="all", bins=0, kappa=2)
    assert found.similarities.filter("attribute = 'c1' and through = 'c2'").fetchall() == [
        ("c1", "c2", "b1", "b2", 2),
        ("c1", "c2", "b1", "b3", 2),
        ("c1", "c2", "b2", "b3", 2),
    ]
    through_a = found.similarities.filter("attribute = 'c1' and through = 'c0'")
    assert through_a.fetchall() == [("c1", "c0", "b1", "b2", 4)]


def test_a_pair_exactly_on_the_threshold_is_not_connected():
    rows = [("a", "x"), ("b", "y")] * 11 + [("a", "y"), ("b", "x")] * 9
    assert len(mine(rows, expected="uniform", alpha=1.1)) == 0
    assert len(mine(rows, expected="uniform", alpha=1.09)) == 2
