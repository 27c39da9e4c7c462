"""Affinities on shuffled and planted baskets, and with every option."""

import json
import random
from itertools import combinations

import duckdb
import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Error, LimitError, Limits, affinities

from making import FIXTURES, as_json, baskets_of, records, run_alone

PAIR, KIT, RIVALS = ["cake", "frosting"], ["cups", "napkins", "plates"], ["cola", "lemonade"]


def shuffled(rng, baskets):
    """Curveball trades keep each basket's size and each item's count, and nothing else."""
    baskets = [set(basket) for basket in baskets]
    for _ in range(8 * len(baskets)):
        one, other = rng.sample(baskets, 2)
        free, mine = sorted(one ^ other), len(one - other)
        rng.shuffle(free)
        one.intersection_update(other)
        other.intersection_update(one)
        one.update(free[:mine])
        other.update(free[mine:])
    return [sorted(basket) for basket in baskets]


def uneven(rng, baskets=3000):
    """Mostly one to three items, some dozens; milk is in two thirds of the baskets."""
    items = ["milk", *RIVALS, *(f"item {number}" for number in range(60)), *PAIR]
    weights = [60, 5, 5, *(8 / place for place in range(3, 65))]
    sizes = [1 + int(rng.lognormvariate(0.8, 1.1)) for _ in range(baskets)]
    return [rng.choices(items, weights, k=size) for size in sizes]


def planted(seed=0):
    rng = random.Random(seed)
    baskets = shuffled(rng, uneven(rng))
    for items, times in ((PAIR, 150), (KIT, 60), *(([item], 20) for item in KIT)):
        for basket in rng.sample(baskets, times):
            basket += items
    for basket in baskets:
        if set(RIVALS) <= set(basket):
            basket.remove(rng.choice(RIVALS))
    return baskets


@pytest.fixture(scope="module")
def shop():
    return planted()


def lines_of(baskets, **more):
    prices = {"cake": 3, "frosting": 2}
    return [
        {"id": number, "item": item, "price": prices.get(item, 1), **more}
        for number, basket in enumerate(baskets)
        for item in sorted(set(basket))
    ]


def from_rows(lines, **options):
    return Baskets.from_rows(pa.Table.from_pylist(lines), "id", "item", **options)


def listed(result):
    return [row["items"] for row in records(result)]


def with_aisles(baskets, at=None, **aisles):
    items = sorted({"milk", *PAIR, *KIT, *RIVALS, *(f"item {number}" for number in range(60))})
    aisles = [aisles.get(item, item) for item in items]
    floors = ["upstairs" if aisle in PAIR else "downstairs" for aisle in aisles]
    table = pa.table({"item": items, "aisle": aisles, "floor": floors})
    return baskets.with_taxonomy(table, "item", ["aisle", "floor"], at=at)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_baskets_give_nothing_though_their_plain_rules_pass(seed):
    baskets = baskets_of(shuffled(random.Random(seed), planted(seed)))
    assert (
        len(
            sqlmine.apriori(baskets, min_count=10, max_length=2).rules(
                min_confidence=0.2, max_p=0.05
            )
        )
        > 0
    )
    for apart in (False, True):
        found = affinities(baskets, apart=apart, min_ratio=1, top=None)
        assert listed(found) == []
        assert "popularity and basket size explain" in found.notes[-1]


def test_what_was_planted_is_all_that_is_found(shop):
    assert sorted(listed(affinities(baskets_of(shop)))) == [PAIR, KIT]
    assert listed(affinities(baskets_of(shop), apart=True)) == [RIVALS]


def test_the_pairs_of_a_kit_are_listed_where_it_is_too_long(shop):
    found = listed(affinities(baskets_of(shop), max_length=2))
    assert sorted(found) == [PAIR, *map(list, combinations(KIT, 2))]


def test_a_kit_that_is_too_long_is_pointed_out():
    orders = Baskets.from_rows(FIXTURES / "orders.csv", "order_id", "product")
    assert "a higher max_length" in affinities(orders).notes[0]
    longer = affinities(orders, max_length=4)
    assert listed(longer.involving("basil")) == [["basil", "parmesan", "pasta", "tomato sauce"]]
    assert longer.notes == []


def test_two_companions_of_one_item_make_no_triple():
    rng = random.Random(0)
    baskets = uneven(rng)
    for basket in rng.sample(baskets, 500):
        basket += ["pasta", *(item for item in ("sauce", "cheese") if rng.random() < 0.5)]
    assert {len(items) for items in listed(affinities(baskets_of(baskets), top=None))} == {2}


def test_an_item_that_is_in_every_basket_goes_with_nothing(shop):
    assert sorted(listed(affinities(baskets_of([[*each, "bag"] for each in shop])))) == [PAIR, KIT]


def test_include_and_exclude_choose_rows_and_change_no_figure(shop):
    rows = {row["items"][0]: row for row in records(affinities(baskets_of(shop)))}
    assert records(affinities(baskets_of(shop), include="plates")) == [rows["cups"]]
    assert records(affinities(baskets_of(shop), include=PAIR)) == [rows["cake"]]
    assert records(affinities(baskets_of(shop), exclude=["milk", "cups", "plates"])) == [
        rows["cake"]
    ]
    assert listed(affinities(baskets_of(shop), apart=True, include="cola")) == [RIVALS]
    for options in ({"include": "caviar"}, {"apart": True, "exclude": "cola"}):
        nothing = affinities(baskets_of(shop), **options)
        assert listed(nothing) == []
        assert f"that meets {[*options][-1]}" in nothing.notes[-1]


def test_each_segment_has_its_own_model_and_its_own_top(shop):
    other = shuffled(random.Random(0), shop)[:1500] + [["gin", "tonic"]] * 40
    lines = (
        lines_of(shop, store="north")
        + lines_of(other, store=None)
        + lines_of([["a"]], store="kiosk")
    )
    found = records(affinities(from_rows(lines, by="store"), top=1))
    alone = [records(affinities(baskets_of(each), top=1))[0] for each in (shop, other)]
    assert [row["store"] for row in found] == ["north", None]
    for row, same in zip(found, alone, strict=True):
        assert (row["items"], row["expected"]) == (same["items"], same["expected"])
        assert row["adjusted_p"] == pytest.approx(3 * same["adjusted_p"], rel=1e-9, abs=0)
    assert (
        str(affinities(from_rows(lines, by="store"), apart=True)).count("[store=north] cola / ")
        == 1
    )


def test_across_and_within_a_level(shop):
    baskets = with_aisles(baskets_of(shop), cups="party", napkins="party", plates="party")
    plain = {row["items"][0]: row for row in records(affinities(baskets_of(shop)))}
    assert records(affinities(baskets, across="aisle")) == [plain["cake"]]
    assert records(affinities(baskets, within="aisle")) == [plain["cups"]]
    assert listed(affinities(baskets, apart=True, within="floor")) == [RIVALS]
    assert listed(affinities(baskets, apart=True, across="floor")) == []
    by_aisle = with_aisles(baskets_of(shop), at="aisle", cups="party", napkins="party")
    assert sorted(listed(affinities(by_aisle, within="floor"))) == [PAIR, ["party", "plates"]]


def test_categories_beside_items_take_no_room_and_do_not_go_with_their_own(shop):
    aisles = pa.table({"item": [*PAIR, *KIT], "aisle": ["baking", "baking", *["party"] * 3]})
    rows = records(affinities(baskets_of(shop).with_taxonomy(aisles, "item", "aisle"), top=None))
    expected = {tuple(row["items"]): row["expected"] for row in rows}
    assert set(expected) == {tuple(KIT), tuple(PAIR)}
    assert (
        expected[tuple(PAIR)]
        == records(affinities(baskets_of(shop), include="cake"))[0]["expected"]
    )


def test_a_category_of_one_item_does_not_repeat_its_findings(shop):
    shelves = pa.table(
        {
            "item": ["cake", "frosting", "cups"],
            "aisle": ["baking", "icing", "party"],
            "floor": ["food", "upstairs", "upstairs"],
        }
    )
    shelved = baskets_of(shop).with_taxonomy(shelves, "item", ["aisle", "floor"])

    def listed(**options):
        return {tuple(row["items"]) for row in records(affinities(shelved, top=None, **options))}

    everything = listed()
    assert {tuple(PAIR), tuple(KIT), ("cake", "floor=upstairs")} <= everything
    assert {item for items in everything for item in items if "=" in item} == {"floor=upstairs"}
    assert ("aisle=icing", "cake") in listed(include="aisle=icing")


def test_opportunity_is_the_value_of_the_missing_items(shop):
    (row,) = records(affinities(from_rows(lines_of(shop), value="price"), include="cake"))
    lacks_cake = sum("frosting" in each and "cake" not in each for each in shop)
    lacks_frosting = sum("cake" in each and "frosting" not in each for each in shop)
    assert row["opportunity"] == 3 * lacks_cake + 2 * lacks_frosting > 0
    (kit,) = records(affinities(from_rows(lines_of(shop), value="price"), include="cups"))
    assert kit["opportunity"] == sum(len(set(KIT) & set(each)) == 2 for each in shop)


def test_a_value_of_the_whole_basket_gives_no_opportunity(shop):
    table = pa.table({"items": shop, "total": [1] * len(shop)})
    found = affinities(Baskets.from_lists(table, "items", value="total"))
    assert "opportunity" not in found.relation.columns
    assert "no opportunity column" in found.notes[0]


def test_the_values_of_a_table_are_compared_with_plain_independence():
    rng = random.Random(0)
    rows = [
        {"a": rng.choice("xyz"), "a=b": rng.choice("xyz"), "c": rng.choice("pq")}
        for _ in range(900)
    ]
    rows = [row | {"c": "p"} if row["a"] == "x" else row for row in rows]
    table = Baskets.from_columns(pa.Table.from_pylist(rows))
    (apart,) = records(affinities(table, apart=True))
    a, c = (sum(row[name] == value for row in rows) for name, value in ("ax", "cq"))
    assert (apart["items"], apart["count"]) == (["a=x", "c=q"], 0)
    assert apart["expected"] == pytest.approx(a * c / 900)
    together = records(affinities(table, min_ratio=1.2))
    assert together[0]["items"] == ["a=x", "c=p"]
    assert [row["ratio"] for row in together] == pytest.approx([row["lift"] for row in together])


def test_flags_and_lines_are_baskets_like_any_others(shop, tmp_path):
    items = sorted(set().union(*shop))
    flags = pa.table({item: [item in basket for basket in shop] for item in items})
    (tmp_path / "shop.txt").write_text("\n".join(map(",".join, shop)))
    found = records(affinities(baskets_of(shop)))
    assert records(affinities(Baskets.from_flags(flags))) == found
    assert records(affinities(Baskets.from_lines(tmp_path / "shop.txt"))) == found


@pytest.mark.parametrize("apart", [False, True])
def test_row_order_and_threads_change_no_digit(shop, apart):
    lines, answers = lines_of(shop * 20), []
    for threads in (1, 4):
        random.Random(threads).shuffle(lines)
        with duckdb.connect(config={"threads": threads}) as con:
            answers.append(records(affinities(from_rows(lines, con=con), apart=apart, min_ratio=1)))
    assert len(answers[0]) == 20
    assert answers[0] == answers[1]


def test_each_finding_is_a_sentence():
    baskets = baskets_of(
        [["cake", "frosting"]] * 100 + [["tea", "milk"]] * 200 + [["tea", "jam"]] * 100
    )
    assert str(affinities(baskets, top=1)).splitlines() == [
        "1 set together more than expected",
        "",
        "cake + frosting: 100 baskets, 8 times the 12 expected",
    ]
    assert "cake / tea: never together, against 57 expected" in str(affinities(baskets, apart=True))


def test_a_result_is_refined_drawn_and_written(shop, tmp_path):
    found = affinities(baskets_of(shop))
    assert listed(found.filter("count > 100")) == listed(found.involving("cake")) == [PAIR]
    assert listed(found.sort("count").head(1)) == [KIT]
    assert str(found.head(1)).startswith("1 of 2 findings\n\n")
    assert "cake, frosting" in [text.get_text() for text in found.plot().axes[0].get_yticklabels()]
    assert len(found.plot(where="count > 100").axes[0].get_yticklabels()) == 1
    found.report(tmp_path / "page.html")
    assert "What goes together" in (tmp_path / "page.html").read_text(encoding="utf-8")
    for _ in range(2):
        found.write(tmp_path / "found.json")
    assert json.loads((tmp_path / "found.json").read_text()) == records(found)


@pytest.mark.parametrize("apart", [False, True])
def test_the_command_and_the_script_give_the_same_rows(shop, cli, tmp_path, apart):
    (path := tmp_path / "shop.txt").write_text("\n".join(map(",".join, shop)))
    found = affinities(Baskets.from_lines(path), apart=apart)
    assert run_alone(found.sql) == as_json(found)
    assert cli("affinities", path, "--lines", "--top", "all", *["--apart"] * apart) == (
        0,
        f"{found}\n",
        "",
    )


@pytest.mark.parametrize(
    ("baskets", "reason"),
    [([["a"], ["b"]], "no basket has two items"), ([["a", "b"], ["a"]], "in 2 baskets, no")],
)
@pytest.mark.parametrize("apart", [False, True])
def test_an_empty_result_says_why(baskets, reason, apart):
    found = affinities(baskets_of(baskets), apart=apart)
    assert len(found) == 0
    assert reason in found.notes[-1]


def test_an_empty_result_names_the_default_floor_of_customers(shop):
    found = affinities(from_rows(lines_of(shop, who="the only one"), customer="who"))
    assert not len(found)
    assert "among 10 customers or more" in found.notes[-1]
    assert found.notes[-1].endswith("a lower min_ratio, min_count or min_customers.")


def test_no_baskets(shop):
    found = affinities(from_rows(lines_of(shop[:3]), where="id < 0"))
    assert "no baskets with items" in found.notes[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "top must be"),
        ({"apart": "no"}, "apart must be True or False"),
        ({"max_length": 1}, "at least 2"),
        ({"max_length": 21}, "at most 20"),
        ({"min_ratio": 0.5}, "half of what is expected"),
        ({"max_p": 0}, "max_p must be a share"),
        ({"across": "aisle"}, "with_taxonomy"),
        ({"across": "aisle", "within": "aisle"}, "not both"),
        ({"limits": 5}, "sqlmine.Limits"),
        ({"include": list("abcd")}, "names 4 and a set has at most 3; name fewer, or raise max_l"),
        ({"include": list("abc"), "apart": True}, r"at most 2; name fewer\."),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(Error, match=message):
        affinities(baskets_of(["ab"]), **options)


def test_weights_unknown_levels_and_clashing_columns_are_refused():
    with pytest.raises(Error, match="leave out weight"):
        affinities(from_rows(lines_of(["ab"]), weight="price"))
    with pytest.raises(Error, match="must be one of floor"):
        affinities(with_aisles(baskets_of(["ab"]), at="aisle"), across="aisle")
    with pytest.raises(Error, match='"ratio" has the name of a column'):
        affinities(from_rows(lines_of(["ab"], ratio=1), by="ratio"))


@pytest.mark.parametrize(("apart", "limit"), [(False, "itemsets"), (True, "candidates")])
def test_a_limit_names_options_that_affinities_has(shop, apart, limit):
    with pytest.raises(LimitError, match=f"limit of 100 {limit}.*raise min_count") as failure:
        affinities(baskets_of(shop), apart=apart, top=None, limits=Limits(**{limit: 100}))
    advice = "set top, raise" if apart else "set top, set a lower max_length, raise"
    assert str(failure.value).endswith(f"; {advice} min_count, or pass limits=Limits({limit}=...).")


def test_on_spark(shop, spark, tmp_path):
    lines = pa.Table.from_pylist(lines_of(shop, store="north"))  # noqa: F841
    duckdb.sql("from lines").write_parquet(str(tmp_path / "lines.parquet"))
    aisles = tmp_path / "aisles.parquet"
    duckdb.sql("select distinct item, length(item) as aisle from lines").write_parquet(str(aisles))
    across = {"top": None, "across": "aisle", "exclude": "milk"}
    for options in (across, {"top": 3, "max_length": 2}, {"apart": True, "top": 1}):
        answers = []
        for con in (None, spark):
            baskets = Baskets.from_rows(
                tmp_path / "lines.parquet", "id", "item", by="store", value="price", con=con
            )
            with affinities(
                baskets if "apart" in options else baskets.with_taxonomy(aisles, "item", "aisle"),
                **options,
            ) as found:
                answers.append(str(found))
        assert answers[0] == answers[1]
        assert "cups + " in answers[0] or "cola / lemonade" in answers[0]


def test_instacart_has_organic_against_plain(data):
    folder = data / "baskets" / "instacart"
    orders, products = folder / "order_products__train.parquet", folder / "products.parquet"
    lines = f"from '{orders}' join '{products}' using (product_id)"
    found = listed(
        affinities(Baskets.from_rows(sqlmine.Query(lines), "order_id", "product_name"), apart=True)
    )
    assert found[:2] == [
        ["Bag of Organic Bananas", "Banana"],
        ["Organic Strawberries", "Strawberries"],
    ]
    assert ["Large Lemon", "Organic Lemon"] in found
