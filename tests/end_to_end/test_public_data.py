"""Published figures, and pyfim, on public data."""

import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import by_rule, counts

FIMI = [
    ("chess", 0.8, 8_227, 5_083, 226, 5_083),
    ("chess", 0.6, 254_944, 98_392, 3_323, 98_418),
    ("mushroom", 0.2, 53_583, 1_197, 158, 1_738),
    ("mushroom", 0.1, 574_431, 4_885, 547, 7_614),
    ("retail", 0.001, 7_589, 7_572, 3_452, 7_572),
    ("retail", 0.0005, 19_242, 19_114, 8_143, 19_114),
    ("T10I4D100K", 0.001, 27_532, 26_806, 4_054, 26_852),
    ("T10I4D100K", 0.00025, 96_959, 84_642, 36_665, 85_888),
]


def fimi(data, name):
    return Baskets.from_lines(data / "fimi" / f"{name}.dat", sep=" ")


def assert_as_pyfim(found, lists):
    fim = pytest.importorskip("fim", reason="pyfim is not installed")
    ours = counts(found)
    longest = found.settings.get("max_length", 999)
    theirs = {
        tuple(sorted(items)): n
        for items, n in fim.fpgrowth(lists, supp=-min(ours.values()), zmax=longest)
    }
    # pyfim leaves out an item that is in every basket.
    assert {items: n for items, n in ours.items() if n < len(lists) or len(items) > 1} == theirs


@pytest.mark.parametrize(("name", "support", "frequent", "closed", "maximal", "generators"), FIMI)
def test_fimi(data, name, support, frequent, closed, maximal, generators):
    for kind, expected in {
        "closed": closed,
        "maximal": maximal,
        "generators": generators,
        "all": frequent,
    }.items():
        found = apriori(fimi(data, name), min_support=support, kind=kind)
        assert len(found) == expected, kind
    assert_as_pyfim(
        found, [line.split() for line in (data / "fimi" / f"{name}.dat").read_text().splitlines()]
    )


@pytest.mark.parametrize(
    ("support", "confidence", "itemsets", "simple", "every"),
    [(0.001, 0.5, 13_492, 5_668, 5_829), (0.006, 0.25, 747, 463, 467)],
)
def test_groceries(data, support, confidence, itemsets, simple, every):
    file = data / "baskets/groceries.csv"
    found = apriori(Baskets.from_lines(file), min_support=support)
    assert len(found) == itemsets
    assert len(found.rules(min_confidence=confidence, max_consequent=1)) == simple
    assert len(found.rules(min_confidence=confidence)) == every
    assert_as_pyfim(
        found, [[x.strip() for x in line.split(",")] for line in file.read_text().splitlines()]
    )


def test_groceries_rules_as_arules_prints_them(data):
    found = apriori(Baskets.from_lines(data / "baskets/groceries.csv"), min_support=0.001)
    rules = by_rule(found.rules(min_confidence=0.4))
    for rule, printed in {
        (("Instant food products", "soda"), ("hamburger meat",)): (12, 0.6315789, 18.99565),
        (("herbs",), ("root vegetables",)): (69, 0.43125, 3.956477),
    }.items():
        assert [rules[rule][name] for name in ("count", "confidence", "lift")] == pytest.approx(
            printed, rel=1e-6
        )


def test_adult(data):
    file = data / "categorical/adult_arules.csv"
    assert len(apriori(Baskets.from_columns(file), min_support=0.05)) == 8_496
    found = apriori(Baskets.from_columns(file), min_support=0.01, max_length=10)
    assert (len(found), len(found.rules(min_confidence=0.6, max_consequent=1))) == (80_197, 276_437)
    header, *rows = (line.split(",") for line in file.read_text().splitlines())
    assert_as_pyfim(
        found, [[f"{n}={v}" for n, v in zip(header, row, strict=True) if v] for row in rows]
    )


def test_giant_baskets_end_in_a_limit_error(data):
    with pytest.raises(sqlmine.LimitError, match="giant baskets"):
        apriori(fimi(data, "BMS-WebView-1"), min_count=20)


def rows(basket, item):
    return lambda file: Baskets.from_rows(file, basket, item)


def table(**options):
    return lambda file: Baskets.from_columns(file, **options)


@pytest.mark.parametrize(
    ("name", "read", "baskets"),
    [
        ("fimi/BMS-WebView-1.dat", lambda file: Baskets.from_lines(file, sep=" "), 59_602),
        (
            "baskets/Groceries_dataset.csv",
            rows(["Member_number", "Date"], "itemDescription"),
            14_963,
        ),
        ("baskets/BreadBasket_DMS.csv", rows("Transaction", "Item"), 9_531),
        ("baskets/online_retail.csv.gz", rows("InvoiceNo", "StockCode"), 25_900),
        (
            "baskets/instacart/order_products__train.parquet",
            rows("order_id", "product_id"),
            131_209,
        ),
        ("categorical/mushrooms.csv", table(), 8_124),
        ("categorical/house-votes-84.data", table(header=False), 435),
        ("categorical/soybean-small.data", table(header=False), 47),
        ("categorical/zoo.csv", table(), 101),
        ("categorical/breast-cancer-wisconsin.data", table(header=False), 699),
        ("categorical/car.data", table(header=False), 1_728),
        ("categorical/adult.data", table(header=False), 32_561),
        ("categorical/titanic.csv", table(), 891),
        ("categorical/dblp_authors.csv", table(), 92_093),
        ("categorical/DBLP2.csv", table(encoding="latin-1"), 2_616),
    ],
)
def test_every_file_is_read_whole(data, name, read, baskets):
    found = apriori(read(data / name), top_k=1)
    ((count, support),) = found.relation.select("count, support").fetchall()
    assert round(count / support) == baskets


@pytest.mark.parametrize(
    "name", ["house-votes-84", "soybean-small", "car", "adult", "breast-cancer-wisconsin"]
)
def test_a_missing_header_is_noticed(data, name):
    with pytest.raises(sqlmine.Error, match="header=False"):
        apriori(Baskets.from_columns(data / "categorical" / f"{name}.data"), top_k=1)
