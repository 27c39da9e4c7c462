"""Paths that only large inputs take, with their thresholds lowered, against brute force."""

import random
import re
from decimal import Decimal, localcontext
from fractions import Fraction

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Limits, apriori
from sqlmine.baskets import guess, matching, planes, ranges
from sqlmine.baskets.codes import Mask
from sqlmine.itemsets import top_k
from sqlmine.itemsets.counting import baskets as counted
from sqlmine.itemsets.counting import pair_passes

import oracle
from making import by_rule, counts, records


def sparse(baskets, items, seed=0):
    rng = random.Random(seed)
    patterns = [rng.sample(range(items), 3) for _ in range(items // 4)]
    return [
        sorted({*rng.choice(patterns), rng.randrange(items), rng.randrange(items)})
        for _ in range(baskets)
    ]


def as_rows(lists, keys, segments=1, **options):
    rows = [
        {"k": key, "i": item, "s": at % segments}
        for at, (key, items) in enumerate(zip(keys, lists, strict=True))
        for item in items
    ]
    by = "s" if segments > 1 else None
    return Baskets.from_rows(pa.Table.from_pylist(rows), "k", "i", by=by, **options)


def assert_as_brute_force(found, lists, segments=1, **threshold):
    expected = {
        (segment, items): count
        for segment in range(segments)
        for items, count in oracle.frequent(lists[segment::segments], **threshold).items()
    }
    assert any(len(items) > 2 for _, items in expected)
    assert len(found) == len(expected)
    assert {(r.get("s", 0), tuple(r["items"])): r["count"] for r in records(found)} == expected


def steps(result, name):
    return [step for step in result.steps if step.name == name]


@pytest.fixture
def sampling(monkeypatch):
    monkeypatch.setattr(guess, "_ROWS_WORTH_A_SAMPLE", 0)
    monkeypatch.setattr(guess, "_LONG_BASKET", 0)
    monkeypatch.setattr(guess, "_SAMPLE_ONE_IN", 5)


@pytest.mark.parametrize("segments", [1, 2])
def test_a_sample_of_the_keys_bounds_the_baskets(sampling, segments):
    lists = sparse(3000, 300)
    found = apriori(as_rows(lists, range(3000), segments), min_support=0.012)
    assert steps(found, "fewest_baskets")[0].rows == segments
    assert len(steps(found, "dictionary")) == 1
    assert_as_brute_force(found, lists, segments, min_support=0.012)


@pytest.mark.parametrize("segments", [1, 2])
def test_a_misleading_sample_starts_the_encoding_over(sampling, con, segments):
    all_sampled = "select k from range(30000) t(k) where hash(k, 1) % 5 = 0 limit 3000"
    lists, keys = sparse(3000, 300), [key for (key,) in con.sql(all_sampled).fetchall()]
    found = apriori(as_rows(lists, keys, segments), min_support=0.012)
    assert steps(found, "fewest_baskets")
    assert len(steps(found, "dictionary")) == 2
    assert_as_brute_force(found, lists, segments, min_support=0.012)


def traits(step):
    patterns = {
        "grid": r"b % cast",
        "segments": r"where segment between",
        "firsts": r"where a between",
        "share": r"a % \d+ = \d+",
    }
    return " ".join(name for name, pattern in patterns.items() if re.search(pattern, step.sql))


GRID = {"_PAIRS_WORTH_A_GRID": 0, "_COUNTERS_A_PAIR": 10**12}
NO_GRID = {"_PAIRS_WORTH_A_GRID": 0, "_COUNTERS_A_PAIR": 0, "_FEWEST_HEAD_BITS": 99}


@pytest.mark.parametrize(
    ("items", "segments", "grids", "bounds", "plan"),
    [
        (300, 1, NO_GRID, {}, {""}),
        (300, 1, GRID, {}, {"grid"}),
        (28, 12, GRID, {"_LARGEST_GRID_BITS": 13}, {"grid segments"}),
        (300, 1, GRID, {"_LARGEST_GRID_BITS": 15}, {"grid firsts"}),
        (300, 3, GRID, {"_LARGEST_GRID_BITS": 18}, {"grid firsts"}),
        (
            300,
            1,
            GRID,
            {"_LARGEST_GRID_BITS": 10, "_FEWEST_HEAD_BITS": 4},
            {"grid firsts", "firsts"},
        ),
        (60, 7, NO_GRID, {"_PAIRS_A_PASS": 8000}, {"segments"}),
    ],
)
def test_every_plan_for_pairs(items, segments, grids, bounds, plan, monkeypatch):
    for name, value in (grids | bounds).items():
        monkeypatch.setattr(pair_passes, name, value)
    lists = sparse(2400, items)
    found = apriori(as_rows(lists, range(2400), segments), min_count=3, counting="projected")
    passes = steps(found, "count_pairs")
    assert set(map(traits, passes)) == plan
    assert (len(passes) == 1) == (plan in ({""}, {"grid"}))
    assert_as_brute_force(found, lists, segments, min_count=3)


@pytest.mark.parametrize("segments", [1, 3])
def test_pairs_that_might_pass_the_limit_are_counted_in_shares(segments, monkeypatch):
    monkeypatch.setattr(pair_passes, "_PAIRS_A_PASS", 1)
    monkeypatch.setattr(pair_passes, "_PAIRS_WORTH_A_GRID", 10**20)
    lists = sparse(2400, 300)
    baskets = as_rows(lists, range(2400), segments)
    found = apriori(baskets, min_count=4, counting="hash", limits=Limits(itemsets=3000))
    assert [traits(step) for step in steps(found, "count_pairs")] == ["share"] * 4
    assert_as_brute_force(found, lists, segments, min_count=4)


@pytest.mark.parametrize(("items", "form"), [(40, "bit_or"), (300, "array_agg")])
@pytest.mark.parametrize(
    ("keys", "cut"),
    [
        (range(-600, 600), "key_1 between"),
        (range(-(2**62), 2**62, 2**63 // 1200 + 1), "key_1 between"),
        ([*range(1199), 10**9], "hash(key_1)"),
        ([f"order {at}" for at in range(1200)], "hash(key_1)"),
    ],
    ids=["even", "wide", "lopsided", "text"],
)
def test_baskets_are_grouped_in_ranges(keys, cut, items, form, monkeypatch):
    monkeypatch.setattr(ranges, "_FEW_ROWS", 0)
    monkeypatch.setattr(ranges, "_BYTES_A_ROW", {"masks": 600_000, "lists": 600_000})
    lists = sparse(1200, items)
    with sqlmine.connect(memory_limit="1GB") as con:
        found = apriori(as_rows(lists, keys, con=con), min_count=4)
        (grouped,) = steps(found, "grouped")
        assert len(grouped.selects) == 4
        assert all(cut in select and form in select for select in grouped.selects)
        assert_as_brute_force(found, lists, min_count=4)


@pytest.mark.parametrize(
    ("source", "step", "parts"), [("t", 1, 16), ("t", 50, 1), ("a_view", 1, 1)]
)
def test_many_short_baskets_in_a_table_are_grouped_in_ranges(source, step, parts, con, monkeypatch):
    monkeypatch.setattr(ranges, "_MANY_BASKETS", 1000)
    lists = sparse(1200, 300)
    con.register("frame", pa.table({"k": range(0, 1200 * step, step), "l": lists}))
    con.execute(
        "create table t as select k, unnest(l) as i from frame; create view a_view as from t"
    )
    found = apriori(Baskets.from_rows(source, "k", "i", con=con), min_count=4)
    assert len(steps(found, "grouped")[0].selects) == parts
    assert_as_brute_force(found, lists, min_count=4)


@pytest.mark.parametrize("heaviest", [9_000_000, 10_000_000])
def test_a_grid_sums_weights_on_either_side_of_64_bits(heaviest, monkeypatch):
    for name, value in GRID.items():
        monkeypatch.setattr(pair_passes, name, value)
    lists = sparse(1200, 300)
    weights = [heaviest - at % 7 for at in range(1200)]
    baskets = Baskets.from_lists(pa.table({"l": lists, "w": weights}), "l", weight="w")
    found = apriori(baskets, min_support=0.005, max_length=2)
    assert ("weight as bigint" in steps(found, "count_pairs")[0].sql) == (heaviest < 10**7)
    masses = oracle.supports(lists, weights, 2)
    assert {tuple(row["items"]): row["weight"] for row in records(found)} == pytest.approx(
        {items: mass for items, mass in masses.items() if items and mass * 200 >= sum(weights)},
        rel=1e-14,
    )


def test_a_small_table_is_spread_over_two_threads():
    lists = sparse(10_500, 400)
    found = apriori(as_rows(lists, range(10_500)), min_count=4, counting="projected")
    for name in ("count_pairs", "conditional_baskets"):
        assert "rowid % 2 = 1" in steps(found, name)[0].sql
    assert_as_brute_force(found, lists, min_count=4)


@pytest.fixture(params=["planes", "prefixes", "projections"])
def way(request, monkeypatch):
    """The step that shows how given itemsets were counted."""
    monkeypatch.setattr(matching, "_BITS_A_STEP", 10**12)
    monkeypatch.setattr(matching, "_STEPS_AN_ENTRY", 0 if request.param == "planes" else 10**12)
    monkeypatch.setattr(planes, "_BLOCKS_A_STATEMENT", 500)
    if request.param == "projections":
        monkeypatch.setattr(matching, "_BASKETS_WORTH_PROJECTING", 0)
        monkeypatch.setattr(matching, "_COMMONEST", Mask("mask", 1, 5))
    return request.param


def dense(rng, baskets=1300):
    return [[item for item in range(11) if rng.random() < 0.55] or [0] for _ in range(baskets)]


VALUES = {
    "integer": (pa.int64(), lambda rng: rng.choice([0, 1, -7, 2**62, rng.randrange(10**6)])),
    "money": (pa.decimal128(9, 2), lambda rng: Decimal(rng.randrange(-500, 10**5)).scaleb(-2)),
    "long": (pa.decimal128(38, 20), lambda rng: Decimal(rng.getrandbits(90) - 2**88).scaleb(-20)),
    "tiny": (pa.decimal128(12, 12), lambda rng: Decimal(rng.randrange(-9, 99)).scaleb(-12)),
    "double": (pa.float64(), lambda rng: rng.choice([None, rng.randrange(-64, 6400) / 64])),
}


@pytest.mark.parametrize("shape", ["rows", "lists"])
@pytest.mark.parametrize("kind", VALUES)
def test_values_are_summed_exactly(way, kind, shape):
    rng = random.Random(kind)
    arrow_type, draw = VALUES[kind]
    lists = dense(rng)
    if shape == "rows":
        rows = [(at, item, draw(rng)) for at, each in enumerate(lists) for item in each + each[:1]]
    else:
        rows = [(at, each, draw(rng)) for at, each in enumerate(lists)]
    keys, items, values = zip(*rows, strict=True)
    table = pa.table({"k": keys, "i": items, "v": pa.array(values, arrow_type)})
    baskets = (
        Baskets.from_rows(table, "k", "i", value="v")
        if shape == "rows"
        else Baskets.from_lists(table, "i", value="v")
    )
    found = apriori(baskets, min_support=0.17)
    assert steps(found, way)
    assert counts(found) == oracle.frequent(lists, min_support=0.17, max_length=4)
    with localcontext(prec=60):
        for items, value in found.relation.select("items, value").fetchall():
            holding = {at for at, each in enumerate(lists) if set(items) <= set(each)}
            assert value == sum(
                amount or 0
                for at, item, amount in rows
                if at in holding and (shape == "lists" or item in items)
            )


def weighted(lists, weights):
    table = pa.table({"l": lists, "w": list(map(float, weights)), "s": [0, 1] * (len(lists) // 2)})
    return Baskets.from_lists(table, "l", weight="w", by="s")


def test_many_weights_in_mining_and_in_a_recount(way):
    rng = random.Random(1)
    lists, later = dense(rng), [[*each, 99] for each in dense(rng)]
    weights = [Fraction(rng.randrange(10**7), 1000) for _ in lists]
    found = apriori(weighted(lists, weights), min_support=0.17)
    assert bool(steps(found, "planes")) == (way == "planes")
    rules = found.rules(min_confidence=0.5)
    recounted = rules.recount(weighted(later, weights))
    assert way in [step.name for step in recounted.steps[len(rules.steps) :]]
    assert len(recounted) == len(rules) > 0
    for segment in (0, 1):
        own = weights[segment::2]
        assert {tuple(r["items"]): r["count"] for r in records(found) if r["s"] == segment} == (
            oracle.frequent(lists[segment::2], min_support=0.17, max_length=4, weights=own)
        )
        number, mass = (oracle.supports(later[segment::2], each, 4) for each in (None, own))
        for row in (row for row in records(recounted) if row["s"] == segment):
            whole = tuple(sorted(row["antecedent"] + row["consequent"]))
            assert row["count"] == number[whole]
            assert row["weight"] == pytest.approx(float(mass[whole]), rel=1e-14)
            assert row["antecedent_count"] == number[tuple(row["antecedent"])]


def test_a_script_that_counts_closed_rules_runs_alone(way, con):
    con.register("frame", pa.table({"l": dense(random.Random(2))}))
    con.execute("create table t as from frame")
    found = apriori(Baskets.from_lists("t", "l", con=con), min_support=0.17, kind="closed")
    rules = found.rules(min_confidence=0.55)
    assert steps(rules, way)
    assert by_rule(rules)
    assert con.cursor().execute(rules.sql).fetchall() == rules.relation.fetchall()


@pytest.mark.parametrize("way", ["projections"], indirect=True)
def test_a_dry_run_on_prepared_baskets_walks(way, con):
    lists = dense(random.Random(3), 200)
    con.register("frame", pa.table({"l": lists, "v": [2] * 200}))
    con.execute("create table t as from frame")
    with Baskets.from_lists("t", "l", value="v", con=con).prepare() as prepared:
        script = apriori(prepared, min_count=40, max_length=3, dry_run=True).sql
    found = con.cursor().sql(script).to_arrow_table().to_pylist()
    expected = oracle.frequent(lists, min_count=40, max_length=3)
    assert {tuple(row["items"]): row["value"] / 2 for row in found} == expected


@pytest.fixture
def top_by_sample(monkeypatch):
    monkeypatch.setattr(top_k, "_ROWS_WORTH_A_SAMPLE", 300)
    monkeypatch.setattr(top_k, "_ONE_IN", 3)
    monkeypatch.setattr(top_k, "_FEWEST_IN_SAMPLE", 2)
    monkeypatch.setattr(counted, "_WORTH_MERGING", 0)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("items", [11, 250])
def test_a_sample_guesses_the_threshold_of_the_top(top_by_sample, items, weighted, monkeypatch):
    rng = random.Random(4)
    lists = dense(rng) if items == 11 else sparse(1300, items)
    weights = [rng.randrange(1, 4) if weighted else 1 for _ in lists]
    table = pa.table({"l": lists, "w": weights})
    baskets = Baskets.from_lists(table, "l", weight="w" if weighted else None)
    monkeypatch.setattr(top_k, "_first_guess", lambda *_: top_k._Guess(Fraction(1, 7)))
    found = apriori(baskets, top_k=30, min_length=2, max_length=3)
    assert "1/7" not in steps(found, "guess")[0].sql
    masses = oracle.supports(lists, weights, 3)
    best = sorted((mass for each, mass in masses.items() if len(each) > 1), reverse=True)[:30]
    column = "weight" if weighted else "count"
    assert [row[column] for row in records(found)] == best
    assert all(row[column] == masses[tuple(row["items"])] for row in records(found))


@pytest.mark.slow
def test_spark_samples_for_the_top(top_by_sample, spark, con, tmp_path):
    lists = sparse(900, 250)
    con.from_arrow(pa.table({"l": lists})).write_parquet(str(tmp_path / "lists.parquet"))
    baskets = Baskets.from_lists(tmp_path / "lists.parquet", "l", con=spark)
    with apriori(baskets, top_k=5, min_length=2, max_length=2) as found:
        pairs = [count for each, count in oracle.supports(lists, None, 2).items() if len(each) == 2]
        assert [row["count"] for row in found.relation.collect()] == sorted(pairs)[:-6:-1]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["planes", "projections"], indirect=True)
def test_spark_sums_as_duckdb_does(way, spark, con, tmp_path):
    con.execute(f"""copy (
        select k, i, ((hash(k, i) % 2000)::int - 500) / 1e8 as v, (k % 90) / 8 as w
        from range(400) a(k), range(4) b(i) where hash(k * 4 + i) % 4 > 0
    ) to '{tmp_path / "lines.parquet"}'""")
    answers = []
    for engine in (con, spark):
        baskets = Baskets.from_rows(
            tmp_path / "lines.parquet", "k", "i", weight="w", value="v", con=engine
        )
        found = apriori(baskets, min_support=0.35, kind="closed")
        rules = found.rules(min_confidence=0.5, antecedent=[0, 1])
        assert len(steps(rules, way)) > 1
        shown = rules.relation.select("antecedent", "consequent", "count", "weight", "value")
        answers.append(shown.fetchall() if engine is con else list(map(tuple, shown.collect())))
    assert answers[0] == answers[1] != []
