"""A report's sentences are distinct, allow for basket size, and agree with the result."""

import itertools
import random
import re
import sys

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets

from making import FIXTURES
from reading import ORDERS, findings_in, page_of, text_of

orders = Baskets.from_rows(ORDERS, "order_id", "product")


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)


@pytest.fixture
def said(tmp_path):
    return lambda result: findings_in(page_of(result, tmp_path))


def uneven_baskets(planted=()):
    """Items that have nothing in common but the size of their baskets, and then the planted sets."""
    rng = random.Random(5)
    sizes = (rng.choice([1, 1, 2, 2, 3, 4, 25]) for _ in range(4000))
    baskets = [{f"i{n}" for n in rng.sample(range(60), size)} for size in sizes]
    for items in planted:
        for basket in rng.sample(baskets, 150):
            basket.update(items)
    return baskets


def mined(baskets, **options):
    table = pa.table({"items": list(map(sorted, baskets))})
    options = {"min_count": 100, "max_length": 3} | options
    return sqlmine.apriori(Baskets.from_lists(table, "items"), **options)


def test_basket_size_alone_is_no_finding(tmp_path):
    rules = mined(uneven_baskets()).rules(min_confidence=0.2, min_lift=2, max_p=0.05)
    assert len(rules) > 1000
    page = page_of(rules, tmp_path)
    assert "No rule of two or three items here can be shown" in page
    assert not findings_in(page)


def test_few_findings_are_followed_by_hints_that_do_not_repeat_them(tmp_path):
    rules = mined(uneven_baskets([("cake mix", "frosting")])).rules(min_confidence=0.2)
    page = page_of(rules, tmp_path)
    (_, sure), hints = *findings_in(page), findings_in(page, "ul")
    assert set(sure) == {"cake mix", "frosting"}
    assert len(hints) == 5
    assert not any(set(sure) <= set(names) for _, names in hints)
    assert "The following are hints only" in page


def test_a_hint_that_many_small_segments_share_comes_first(tmp_path):
    carts = [(n, ["gin", "tonic"]) for n in range(30) for _ in range(3)]
    carts += [(0, ["figs", "brie"])] * 4 + [(n, ["bread"]) for n in range(30) for _ in range(20)]
    table = pa.table(dict(zip(("store", "items"), zip(*carts, strict=True), strict=True)))
    found = sqlmine.apriori(Baskets.from_lists(table, "items", by="store"), min_count=3)
    page = page_of(found.rules(min_confidence=0.5), tmp_path)
    (shared, names), (local, _) = findings_in(page, "ul")
    assert set(names[1:]) == {"gin", "tonic"}
    assert shared.endswith("The same link shows in 29 other segments.")
    assert local.startswith("store 0: 100% of the baskets with brie also have figs, against 14.8%")


def test_planted_sets_are_listed_once_with_their_true_figures(said):
    planted = [("cake mix", "frosting"), ("cups", "napkins", "plates")]
    baskets = uneven_baskets(planted)
    itemsets = mined(baskets)
    for result in (itemsets, itemsets.rules(min_confidence=0.1)):
        assert sorted(tuple(sorted(set(names))) for _, names in said(result)) == planted
    only_triples = said(mined(baskets, min_length=3))
    assert [set(names) for _, names in only_triples] == [set(planted[1])]


def test_each_figure_is_that_of_the_baskets(results, said, con):
    rows = con.sql(f"select list(product) from '{ORDERS}' group by order_id").fetchall()
    count = lambda items: sum(set(items) <= set(row) for (row,) in rows)  # noqa: E731
    found = said(results["rules"])
    assert len(found) >= 5
    for sentence, names in found:
        figures = r"(.*)% of the.* against (.*)% of all.* is (.*) times.* on (\d+)"
        share, usual, lift, baskets = re.search(figures, sentence).groups()
        assert float(usual) == pytest.approx(100 * count(names[-1:]) / len(rows), rel=0.005)
        confidence = count(names) / count(names[:-1])
        assert int(baskets) == count(names)
        assert float(share) == pytest.approx(100 * confidence, rel=0.005)
        assert float(lift) == pytest.approx(confidence * len(rows) / count(names[-1:]), rel=0.005)
    assert all(len({*a} & {*b}) < 2 for (_, a), (_, b) in itertools.combinations(found, 2))


def test_the_first_findings_on_groceries_are_affinities(data, said):
    groceries = Baskets.from_lines(data / "baskets" / "groceries.csv")
    affinities = sqlmine.affinities(groceries, top=None).relation.select("items").fetchall()
    found = said(sqlmine.apriori(groceries, min_support=0.001).rules(min_confidence=0.1))
    assert len(found) == 10
    assert sum((sorted(names),) in affinities for _, names in found) >= 9


def test_affinities_are_reported_as_they_are_printed(said):
    for apart in (False, True):
        sales = Baskets.from_rows(FIXTURES / "grocer" / "sales.csv", "order_id", "product")
        found = sqlmine.affinities(sales, apart=apart)
        printed = str(found).splitlines()[2:]
        assert printed
        for line, (sentence, names) in zip(printed, said(found), strict=True):
            assert names == re.split(" [+/] ", line.partition(":")[0])
            assert re.findall(r"\d[\d.,]*", sentence) == re.findall(r"\d[\d.,]*", line)


def test_saved_and_refined_rules_need_no_source(tmp_path, said):
    (copy := tmp_path / "orders.csv").write_bytes(ORDERS.read_bytes())
    baskets = Baskets.from_rows(copy, "order_id", "product", by="store")
    itemsets = sqlmine.apriori(baskets, min_support=0.02, max_length=2)
    rules = itemsets.rules(min_confidence=0.2)
    before, of_itemsets = said(rules), said(itemsets)
    assert len({names[0] for _, names in before}) > 1
    rules.write(tmp_path / "rules.parquet")
    copy.unlink()
    assert said(rules) == said(sqlmine.Rules.load(tmp_path / "rules.parquet")) == before
    assert said(itemsets) == of_itemsets
    assert {"tea" in names for _, names in said(rules.involving("tea"))} == {True}


def test_what_cannot_be_tested_is_only_a_hint(results, tmp_path):
    assert "weighted baskets cannot be tested" in page_of(results["segmented"], tmp_path)
    old = sqlmine.Rules.load(FIXTURES / "format_1" / "plain.parquet")
    assert "are hints only" in page_of(old, tmp_path)


def test_items_come_before_their_categories(said):
    shelved = orders.with_taxonomy(FIXTURES / "products.csv", "product", ["aisle", "department"])
    rules = sqlmine.apriori(shelved, min_support=0.1, max_length=2).rules(min_confidence=0.3)
    has_category = ["=" in sentence for sentence, _ in said(rules)]
    assert has_category == sorted(has_category)
    assert not has_category[0]


def test_a_comparison_tells_a_change_from_chance(said):
    def period(with_jam, with_milk):
        items = [["bread", "jam"]] * with_jam + [["bread"]] * (200 - with_jam)
        items += [["tea", "milk"]] * with_milk + [["tea"]] * (10 - with_milk)
        return Baskets.from_lists(pa.table({"items": items}), "items")

    changes = sqlmine.compare(period(40, 8), period(120, 6), min_count=1, min_confidence=0.5)
    (first, _), (second, _) = said(changes)
    assert first.endswith("jam rose from 20% to 60% (40 baskets before, 120 after).")
    assert second.endswith("from 80% to 60% (8 baskets before, 6 after). That could be chance.")


def test_falls_are_not_hidden_by_greater_rises(said):
    def period(rising, falling):
        items = [[f"a{n}", *[f"b{n}"] * (at < rising)] for n in range(12) for at in range(100)]
        items += [["tea", *["milk"] * (at < falling)] for at in range(100)]
        return Baskets.from_lists(items)

    changes = sqlmine.compare(period(10, 80), period(90, 50), min_count=1, min_confidence=0.5)
    assert ["fell" in sentence for sentence, _ in said(changes)] == [False, True, *[False] * 8]


def test_offers_to_carts_without_keys_are_not_taken_for_one_carts(results, said):
    offers = results["rules"].recommend(Baskets.from_lists([["tea"]] * 30), top=1)
    ((sentence, _),) = said(offers)
    assert "is offered to 30 carts" in sentence


def test_a_profile_calls_items_by_their_names(said):
    lines = pa.table({"basket": [1, 1, 2], "id": [7, 8, 7], "name": ["tea", None, "tea"]})
    profile = sqlmine.profile(Baskets.from_rows(lines, "basket", "id", name="name"))
    assert ["tea", "8"] in [names for _, names in said(profile)]


GROUPS = sqlmine.Query(
    "select 'a' || (i % 3) as a, 'b' || (i % 3) as b from range(600) t(i) "
    "union all select 'a' || (i % 3), 'b' || ((i + 1) % 3) from range(30) t(i)"
)


def every_kind(baskets, groups, **reading):
    itemsets = sqlmine.apriori(baskets, min_support=0.05)
    rules, clusters = itemsets.rules(min_confidence=0.3), sqlmine.cactus(groups, **reading)
    return {
        "rules": lambda: rules,
        "itemsets": lambda: itemsets,
        "affinities": lambda: sqlmine.affinities(baskets),
        "comparison": lambda: sqlmine.compare(baskets, baskets, min_count=50, min_confidence=0.5),
        "profile": lambda: sqlmine.profile(baskets),
        "baskets": lambda: sqlmine.baskets_with(baskets, "tea"),
        "partners": rules.partners,
        "offers": lambda: rules.recommend(baskets, top=1),
        "cart": lambda: rules.recommend(["tea"]),
        "evaluation": lambda: rules.evaluate(baskets, top=1),
        "clusters": lambda: clusters,
        "assignment": lambda: clusters.assign(groups, **reading),
        "segments": lambda: sqlmine.segment(groups, k=3, **reading),
        "basins": lambda: sqlmine.stirr(groups, max_iterations=3, **reading),
    }


@pytest.fixture(scope="module")
def kinds():
    return every_kind(orders, GROUPS)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("itemsets", "lemons and tea are together in 63 baskets"),
        ("affinities", "lemons and tea are together in 63 baskets, 3.2 times the 20 that chance"),
        ("comparison", "None has changed."),
        ("profile", "The next lower round threshold would give over 1,000"),
        ("baskets", "lemons is in 63 of them (58.9%)."),
        ("partners", "78.8% of the baskets with coffee also have milk, against"),
        ("offers", "of the offers."),
        ("evaluation", "The rules found it more often than a list of best-sellers did."),
        ("cart", "Offer lemons, because the cart has tea."),
        ("evaluation", "Offering best-sellers found it in"),
        ("clusters", "30 rows of 630 (4.76%) are in no cluster"),
        ("clusters", "has the 200 rows (31.7%) where a is a0, and b is b0. That is 2.86 times"),
        ("assignment", "30 rows (4.76%) are in no cluster."),
        ("segments", "has 210 rows (33.3%)."),
        ("basins", "Basin 2 sets"),
    ],
)
def test_every_kind_of_result_has_findings(kinds, tmp_path, kind, words):
    result = kinds[kind]()
    assert words in text_of(page_of(result, tmp_path, rows=2))
    assert not findings_in(page_of(result.head(0), tmp_path)) or kind == "profile"


def test_no_kind_of_result_is_forgotten():
    from sqlmine.report.findings import FINDERS
    from sqlmine.results.result import Result

    assert set(FINDERS) == set(Result.__subclasses__())


def test_spark_says_the_same(spark, kinds, tmp_path, monkeypatch):
    monkeypatch.undo()
    on_spark = every_kind(
        Baskets.from_rows(ORDERS, "order_id", "product", con=spark), GROUPS, con=spark
    )
    for kind in ("rules", "itemsets", "comparison", "baskets", "clusters", "assignment"):
        here, there = (page_of(each[kind](), tmp_path, rows=40) for each in (kinds, on_spark))
        assert findings_in(there) == findings_in(here)
