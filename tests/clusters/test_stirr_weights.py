"""STIRR against its update rule, and on planted clusters."""

from collections import defaultdict
from math import hypot, prod

import pytest
from cluster_helpers import K, connection_with, random_table

import sqlmine
from sqlmine import Error, Query, generate


def basin(result, number):
    return {(a, v): w for a, v, b, w in result.relation.fetchall() if b == number}


@pytest.mark.parametrize(("combiner", "combine"), [("sum", sum), ("product", prod)])
def test_the_principal_basin_is_a_fixed_point(combiner, combine):
    rows = random_table(5)
    result = sqlmine.stirr(
        "t", con=connection_with(rows), combiner=combiner, basins=1, tolerance=1e-7
    )
    weights, given = basin(result, 1), defaultdict(float)
    for row in rows:
        values = [(f"c{at}", value) for at, value in enumerate(row) if value is not None]
        for value in values:
            given[value] += combine(weights[other] for other in values if other != value)
    assert result.converged
    for (name, value), weight in weights.items():
        length = hypot(*(w for (other, _), w in given.items() if other == name))
        assert given[name, value] / length == pytest.approx(weight, abs=1e-5)


@pytest.mark.parametrize("combiner", ["sum", "product"])
def test_a_later_basin_tells_two_clusters_apart(combiner):
    table = generate.clusters(20_000, attributes=2, domain=20, share=0.2)
    result = sqlmine.stirr(Query(table.sql), combiner=combiner)
    first, second = basin(result, 1), basin(result, 2)
    assert result.converged
    assert sum(first[value] * second[value] for value in first) == pytest.approx(0, abs=1e-4)
    ends = [{value for value, w in second.items() if sign * w > 0.3} for sign in (1, -1)]
    planted = [{(a, v) for a in ("a1", "a2") for v in side} for side in ("01", "23")]
    assert ends in (planted, planted[::-1])


def test_a_basin_too_many_is_all_zeros():
    assert set(basin(sqlmine.stirr("t", con=connection_with(K), basins=3), 3).values()) == {0}


def test_stopping_early_is_reported_and_the_script_runs():
    con = connection_with(random_table(5))
    result = sqlmine.stirr("t", con=con, max_iterations=2)
    assert (result.converged, result.iterations) == (False, 2)
    assert "raise max_iterations" in result.notes[0]
    assert con.execute(result.sql).fetchall() == result.relation.fetchall()


def test_bad_input():
    with pytest.raises(Error, match="combiner must be one of"):
        sqlmine.stirr("t", con=connection_with(K), combiner="max")
    with pytest.raises(Error, match="no rows"):
        sqlmine.stirr("t", con=connection_with(K), where="false")
