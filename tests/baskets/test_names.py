"""Names beside ids, against a dictionary that is worked out in Python."""

import random
from collections import Counter
from functools import partial

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Error, Rules

from making import FIXTURES, as_json, records, run_alone

TWINS = {
    "items": "item_names",
    "antecedent": "antecedent_names",
    "consequent": "consequent_names",
    "item": "item_name",
    "partner": "partner_name",
}
WORDS = ["tea", "Tea", "o'clock", "<b>", "é", None, " "]
SHOP = pa.table({"b": [1, 1, 2, 2, 3, 4], "id": [7, 8, 7, 8, 9, 9]})
PRODUCTS = pa.table({"id": [7, 8, 9], "name": ["tea", "scones", "jam"], "aisle": [8, 7, 7]})


def shop(**options):
    return Baskets.from_rows(SHOP, "b", "id", **options).with_names(PRODUCTS, "id", "name")


def random_rows(rng):
    """Items 1 and 2, and 3 and 12, go together."""
    groups = [(1, 2), (3, 12), (5,), (6,), (7,)]
    return [
        {"b": b, "store": "xy"[b % 2], "id": item, "name": rng.choice(WORDS) if item != 2 else None}
        for b in range(300)
        for group in rng.sample(groups, 2)
        for item in group
    ]


def commonest(rows):
    uses = Counter((str(row["id"]), row["name"]) for row in rows if (row["name"] or "").strip())
    best_last = sorted(sorted(uses, reverse=True), key=uses.get)
    return dict(best_last)


def assert_named(named, plain, names):
    expected = records(plain)
    assert expected
    for row in expected:
        for column in TWINS.keys() & row.keys():
            ids = row[column]
            row[TWINS[column]] = (
                [names.get(str(each), str(each)) for each in ids]
                if isinstance(ids, list)
                else names.get(str(ids), str(ids))
            )
    assert records(named) == expected


def every_result(baskets, cart, segment):
    itemsets = sqlmine.apriori(baskets, min_count=20, max_length=2)
    rules = itemsets.rules(min_confidence=0.5)
    return [
        itemsets,
        rules,
        rules.partners(),
        rules.recount(baskets),
        rules.recommend(baskets, fallback=True),
        rules.recommend(cart, segment=segment, score="sum", fallback=True),
        sqlmine.compare(baskets, baskets, min_count=20, max_length=2, min_confidence=0.5),
        sqlmine.affinities(baskets),
        sqlmine.baskets_with(baskets, 1),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_every_result_has_twins_and_is_otherwise_the_same(seed):
    rows = random_rows(random.Random(seed))
    table, by = pa.Table.from_pylist(rows), "store" if seed == 1 else None
    plain = Baskets.from_rows(table, "b", "id", by=by)
    named = Baskets.from_rows(table, "b", "id", by=by, name="name")
    if seed == 2:
        aisles = pa.table({"id": [1, 2, 3, 12, 5], "aisle": list("pqpqr")})
        plain = plain.with_taxonomy(aisles, "id", "aisle")
        named = plain.with_names(table, "id", "name")
    cart = ([1], by and {by: "x"})
    for mine, theirs in zip(every_result(named, *cart), every_result(plain, *cart), strict=True):
        assert_named(mine, theirs, commonest(rows))


def test_people_see_names_and_can_refine_by_either(tmp_path):
    with sqlmine.apriori(shop(), min_count=2) as itemsets:
        assert "{tea, scones}" in str(itemsets)
        assert "{7" not in str(itemsets)
        assert as_json(itemsets.involving("tea")) == as_json(itemsets.involving(7)) != []
        with itemsets.rules(min_confidence=1) as whole:
            rules = whole.filter("antecedent = [7]")
    assert records(rules.partners())[0]["partner_name"] == "scones"
    for kind in ("matrix", "network"):
        figure = rules.plot(kind)
        figure.draw_without_rendering()
        texts = {each.get_text() for each in figure.findobj(lambda x: hasattr(x, "get_text"))}
        assert {"tea", "scones"} <= texts
    rules.report(tmp_path / "rules.html")
    assert "<bdi>scones</bdi>" in (tmp_path / "rules.html").read_text()


def test_saved_rules_keep_names_even_of_a_best_seller_in_no_rule(tmp_path):
    rules = sqlmine.apriori(shop(), min_count=2).rules(min_confidence=1)
    rules.write(tmp_path / "rules.parquet")
    loaded = Rules.load(tmp_path / "rules.parquet")
    assert records(loaded) == records(rules)
    offers = loaded.recommend([7], fallback=True).records()
    assert [each["item_name"] for each in offers] == ["scones", "jam"]
    renamed = shop().with_names(pa.table({"id": ["8"], "name": ["buns"]}), "id", "name")
    assert records(loaded.recount(renamed))[0]["consequent_names"] == ["buns"]
    assert records(loaded.recount(renamed))[0]["antecedent_names"] == ["tea"]


def test_a_category_never_gets_the_name_of_the_product_with_its_number():
    aisles = shop().with_taxonomy(PRODUCTS, "id", "aisle", at="aisle")
    found = sqlmine.apriori(aisles, min_count=1)
    assert "item_names" not in records(found)[0]
    assert "No names are shown" in found.notes[0]
    names = pa.table({"aisle": [7], "name": ["bakery"]})
    found = sqlmine.apriori(aisles.with_names(names, "aisle", "name"), min_count=1)
    assert records(found)[-1]["item_names"] == ["bakery", "8"]
    assert "no name for 1 item" in found.notes[0]


def test_a_stream_gives_its_own_names():
    rows = pa.table({"b": [1], "id": [7], "name": ["tea"]}).to_reader()
    found = sqlmine.apriori(Baskets.from_rows(rows, "b", "id", name="name"), min_count=1)
    assert records(found)[0]["item_names"] == ["tea"]


def test_refusals():
    with pytest.raises(Error, match="Plain SQL does not cover name"):
        sqlmine.apriori(shop(), min_count=1, max_length=2).plain_sql()
    with pytest.raises(Error, match='Did you mean "name"'):
        sqlmine.apriori(shop().with_names(PRODUCTS, "id", "nmae"), min_count=1)
    clash = Baskets.from_rows(
        SHOP.append_column("item_names", SHOP["b"]), "b", "id", by="item_names"
    )
    with pytest.raises(Error, match="name of a column of the result"):
        sqlmine.apriori(clash.with_names(PRODUCTS, "id", "name"), min_count=1)


def test_the_command_line_and_its_script(cli, tmp_path):
    orders, products = tmp_path / "orders.csv", tmp_path / "products.csv"
    orders.write_text("b,id,label\n1,7,chai\n1,8,buns\n2,7,chai\n2,8,buns\n")
    products.write_text("id,name\n7,tea\n8,scones\n")
    command = ["itemsets", orders, "--basket", "b", "--item", "id", "--min-count", 2]
    assert "{chai, buns}" in cli(*command, "--name", "label")[1]
    command += ["--names", products]
    assert "Names need" in cli(*command)[2]
    assert "{tea, scones}" in cli(*command, "--name", "name")[1]
    assert cli(*command, "--name", "name", "-o", products)[0] != 0
    assert products.read_text() == "id,name\n7,tea\n8,scones\n"
    baskets = Baskets.from_rows(orders, "b", "id").with_names(products, "id", "name")
    rules = sqlmine.apriori(baskets, min_count=2).rules(min_confidence=1)
    assert run_alone(rules.sql) == as_json(rules)
    dry = sqlmine.apriori(baskets, min_count=2, max_length=2, dry_run=True)
    assert run_alone(dry.sql)[-1][1] == ["tea", "scones"]


@pytest.mark.parametrize("mine", [sqlmine.affinities, partial(sqlmine.apriori, min_count=2)])
def test_a_name_given_for_an_id_is_pointed_out(mine):
    def is_advised(exclude, **naming):
        visits = Baskets.from_rows(FIXTURES / "visits.csv", "order_id", "sku", **naming)
        return any("ids, not their names" in note for note in mine(visits, exclude=exclude).notes)

    assert is_advised("tea", name="label")
    assert not is_advised(101, name="label")
    assert not is_advised("tea")
