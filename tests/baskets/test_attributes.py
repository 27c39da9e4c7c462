"""Attributes as items, and whole columns where items are named."""

import random

import pytest

import sqlmine
from sqlmine import Baskets, Column, apriori

import oracle

AISLES = {1: "tea", 2: "tea", 3: "jam", 4: "jam"}
COLUMNS = "id int, store string, day string, age int, item int, w int, price int"


def orders(seed, count=40):
    """(id, store, day, age, items, weight). A day may be missing, and an item repeated."""
    draw = random.Random(seed)
    return [
        (
            at,
            draw.choice("ns"),
            draw.choice(["Sat", "Sun", "it's", None]),
            draw.randrange(20, 23),
            draw.choices(range(1, 6), k=draw.randint(1, 4)),
            draw.randint(1, 3),
        )
        for at in range(count)
    ]


def lines(made):
    return [(at, *own, item, w, item * 10) for at, *own, items, w in made for item in items]


def store(con, made, name="lines"):
    con.execute(f"create table {name} ({COLUMNS})")
    values = ", ".join(["(?, ?, ?, ?, ?, ?, ?)"] * len(lines(made)))
    con.execute(f"insert into {name} values {values}", [x for row in lines(made) for x in row])


def shaped(con, shape="rows", name="lines", taxonomy=None, **options):
    options = {"attributes": ["day", "age"], "con": con} | options
    lists = f"select id, store, day, age, w, list(item) as item from {name} group by all"
    baskets = (
        Baskets.from_rows(name, "id", "item", **options)
        if shape == "rows"
        else Baskets.from_lists(sqlmine.Query(lists), "item", **options)
    )
    if taxonomy is None:
        return baskets
    listed = ", ".join(map(str, AISLES.items()))
    aisles = sqlmine.Query(f"select * from (values {listed}) as t (item, aisle)")
    return baskets.with_taxonomy(aisles, "item", "aisle", at="aisle" if taxonomy == "at" else None)


def items_of(order, taxonomy=None):
    _, _, day, age, items, _ = order
    aisles = {AISLES[item] for item in items if item in AISLES}
    held = aisles if taxonomy == "at" else set(map(str, items))
    held |= {f"aisle={aisle}" for aisle in aisles if taxonomy == "beside"}
    return held | {f"age={age}"} | ({f"day={day}"} if day else set())


def frequent(made, taxonomy=None, min_count=2):
    found = oracle.frequent([items_of(order, taxonomy) for order in made], min_count)
    kin = [{str(item), f"aisle={aisle}"} for item, aisle in AISLES.items()]
    return {items: n for items, n in found.items() if not any(k <= set(items) for k in kin)}


def column_of(item):
    return item.partition("=")[0] if "=" in item else "item"


def rows(result, *columns):
    return [
        tuple(tuple(x) if isinstance(x, list) else x for x in row)
        for row in result.relation.select(*(f'"{name}"' for name in columns)).fetchall()
    ]


def counts(rules):
    return {(a, c): n for a, c, n in rows(rules, "antecedent", "consequent", "count")}


@pytest.mark.parametrize("shape", ["rows", "lists"])
@pytest.mark.parametrize(("seed", "taxonomy"), [(0, None), (1, "at"), (2, "beside")])
def test_attributes_by_segment(con, shape, seed, taxonomy):
    store(con, made := orders(seed))
    found = apriori(shaped(con, shape, taxonomy=taxonomy, by="store"), min_count=2)
    assert set(rows(found, "store", "items", "count")) == {
        (where, items, count)
        for where in "ns"
        for items, count in frequent([o for o in made if o[1] == where], taxonomy).items()
    }


@pytest.mark.parametrize("shape", ["rows", "lists"])
def test_customers(con, shape):
    store(con, made := orders(10))
    found = apriori(shaped(con, shape, customer="w"), min_count=2)
    assert dict(rows(found, "items", "customers")) == {
        items: len({order[5] for order in made if set(items) <= items_of(order)})
        for items in frequent(made)
    }


def test_weights_and_values(con):
    store(con, made := orders(3))
    found = apriori(shaped(con, weight="w", value="price"), min_count=3)
    assert {row[0] for row in rows(found, "items")} == set(frequent(made, min_count=3))
    for items, weight, value in rows(found, "items", "weight", "value"):
        holders = [order for order in made if set(items) <= items_of(order)]
        assert weight == sum(order[5] for order in holders)
        assert value == sum(10 * x for order in holders for x in order[4] if str(x) in items)
    for items, value in rows(
        apriori(shaped(con, "lists", value="w"), min_count=3), "items", "value"
    ):
        assert value == sum(order[5] for order in made if set(items) <= items_of(order))


@pytest.mark.parametrize(
    ("day", "shown"), [("'Mon'", '"Mon" and "Sat"'), ("null", '"Sat" and NULL')]
)
def test_an_attribute_that_varies_names_a_basket(con, day, shown):
    store(con, [(7, "n", "Sat", 20, [1], 1), (8, "n", "Sat", 20, [1, 2], 1)])
    con.execute(f"update lines set day = {day} where item = 2")
    with pytest.raises(sqlmine.Error, match=f'"day" is both {shown} in the basket with id "8"'):
        apriori(shaped(con), min_count=1)


def test_refusals(con):
    store(con, orders(0))
    alike = sqlmine.Query("select 1 as id, 'day=Sat' as item, 'Sun' as day")
    found = apriori(shaped(con, attributes=None), min_count=2, max_length=2)
    for message, call in {
        "spelt like": lambda: apriori(shaped(con, name=alike, attributes="day"), min_count=1),
        "give attributes": lambda: shaped(con, attributes=None, bins=3),
        "both an attribute": lambda: apriori(shaped(con, attributes="item"), min_count=1),
        'mean "day"': lambda: apriori(shaped(con), min_count=1, include=Column("days")),
        "not a whole Column": lambda: found.baskets_with(Column("item")),
        "not cover attributes": lambda: apriori(shaped(con), min_count=9, max_length=2).plain_sql(),
        "not cover max_antecedent": lambda: found.rules(
            min_confidence=0, max_antecedent=1
        ).plain_sql(),
        "not cover consequent": lambda: found.rules(
            min_confidence=0, consequent=Column("item")
        ).plain_sql(),
        "size of a basket": lambda: sqlmine.affinities(shaped(con)),
    }.items():
        with pytest.raises(sqlmine.Error, match=message):
            call()


def test_saved_rules_keep_their_bins(con, tmp_path):
    """The ages are cut by baskets, not by rows, and new baskets get the old ranges."""
    store(con, [(at, "n", "Sat", 20 + at, [1] if at < 5 else [2] * 9, 1) for at in range(10)])
    later = [(at, "n", "Sat", age, [1 + at % 2], 1) for at, age in enumerate([3, 4, 5, 6, 7, 90])]
    store(con, later, "later")
    found = apriori(shaped(con, attributes="age", bins={"age": 2}), min_count=2)
    found.rules(min_confidence=1).write(tmp_path / "rules.parquet")
    rules = sqlmine.Rules.load(tmp_path / "rules.parquet", con=con)
    baskets = shaped(con, name="later", attributes="AGE")
    recounted = counts(rules.recount(baskets))
    assert recounted[("age=below 25",), ("1",)] == 3
    assert recounted[("age=from 25",), ("2",)] == 1
    assert rows(rules.recommend(baskets), "id", "item") == [(1, "1"), (3, "1")]
    assert rows(rules.recommend(["age=from 25"]), "item") == [("2",)]
    assert len(rows(rules.involving("age=from 25"), "count")) == 2
    with pytest.raises(sqlmine.Error, match='mined with attributes "age"'):
        rules.recount(shaped(con, name="later", attributes=None))


@pytest.mark.parametrize("taxonomy", [None, "beside"])
def test_attributes_are_reasons_and_never_offers(con, taxonomy):
    store(con, made := orders(4))
    baskets = shaped(con, taxonomy=taxonomy)
    rules = apriori(baskets, min_count=2, max_length=2).rules(min_confidence=0)
    for options in ({}, {"score": "sum", "fallback": True}):
        for carts in (baskets, [1, "day=Sat"]):
            offered = rows(rules.recommend(carts, top=20, **options), "item")
            assert offered
            assert {column_of(item) for (item,) in offered} <= {"item", "aisle"}
    partners = rows(rules.partners(top=20), "partner")
    assert {column_of(item) for (item,) in partners} - {"aisle"} == {"item"}
    tried = sum(len(set(order[4])) > 1 for order in made)
    assert set(rows(rules.evaluate(baskets, top=20, fallback=True), "baskets", "hits")) == {
        (tried, tried)
    }


@pytest.mark.parametrize("consequent", [Column("DAY"), ["day=Sat", "day=Sun", "day=it's"]])
def test_an_attribute_named_as_consequent_is_offered_and_hidden(con, consequent):
    store(con, made := orders(4))
    baskets = shaped(con)
    mined = apriori(baskets, min_count=1, max_length=2).rules(
        min_confidence=0, consequent=consequent
    )
    mined.write(table="saved")
    days = [day for _, _, day, *_ in made if day]
    with_first = [day for _, _, day, _, items, _ in made if 1 in items]
    for rules in (mined, sqlmine.Rules.load("saved", con=con), mined.recount(baskets)):
        assert dict(rows(rules.recommend([1]), "item", "score")) == pytest.approx(
            {f"day={day}": with_first.count(day) / len(with_first) for day in with_first if day}
        )
        measured = rows(rules.evaluate(baskets, top=1), "score", "baskets", "hits")
        assert ("best_sellers", len(days), max(map(days.count, days))) in measured


def test_evaluate_hides_the_column_that_is_predicted():
    table = sqlmine.Query("select i % 2 as x, i % 3 as noise, i % 2 = 0 as y from range(60) t(i)")
    baskets = Baskets.from_columns(table)
    rules = apriori(baskets, min_count=1).rules(min_confidence=0, consequent=Column("y"))
    hits = dict(rows(rules.evaluate(baskets, top=1), "score", "hits"))
    assert (hits["confidence"], hits["best_sellers"]) == (60, 30)


@pytest.mark.parametrize("kind", ["all", "closed", "maximal", "generators"])
def test_columns_in_include_and_exclude(con, kind):
    store(con, made := orders(5))
    include = [Column("DAY"), Column("item"), "age=21"][: 2 + (kind == "all")]
    exclude = Column("age") if kind != "all" else "5"
    found = apriori(shaped(con), min_count=2, kind=kind, include=include, exclude=exclude)
    expected = {
        items: count
        for items, count in oracle.of_kind(frequent(made), kind, len(made)).items()
        if {"day", "item"} <= set(map(column_of, items))
        and (
            "age=21" in items and "5" not in items
            if kind == "all"
            else "age" not in map(column_of, items)
        )
    }
    assert expected
    assert dict(rows(found, "items", "count")) == expected


@pytest.mark.parametrize(
    ("antecedent", "consequent", "most"),
    [(None, ["aisle"], 1), (["day", "age"], ["item"], None), (["item", "aisle"], None, 2)],
)
def test_columns_on_a_side(con, antecedent, consequent, most):
    store(con, made := orders(6, 60))
    rules = apriori(shaped(con, taxonomy="beside", by="store"), min_count=2).rules(
        min_confidence=0.3,
        antecedent=antecedent and map(Column, antecedent),
        consequent=consequent and map(Column, consequent),
        max_antecedent=most,
    )
    expected = set()
    for where in "ns":
        own = [order for order in made if order[1] == where]
        held = [items_of(order, "beside") for order in own]
        expected |= {
            (where, given, then, figures[0])
            for (given, then), figures in oracle.rules(frequent(own, "beside"), held, 0.3).items()
            if len(given) <= (most or len(given))
            and all(column_of(x) in antecedent for x in given if antecedent)
            and all(column_of(x) in consequent for x in then if consequent)
        }
    assert expected
    assert set(rows(rules, "store", "antecedent", "consequent", "count")) == expected


def test_max_antecedent_narrows_the_tests(con):
    store(con, orders(7))
    found = apriori(shaped(con, attributes=None), min_count=1, max_length=3)
    rules = found.rules(min_confidence=0, max_antecedent=1, correction="holm")
    assert set(rows(rules, "tests")) == {(5 * 4 + 5 * 6,)}
    assert len(counts(found.rules(min_confidence=0, max_antecedent=1, max_consequent=1))) == 20


def test_columns_of_tables_and_flags(con):
    table = sqlmine.Query('select 1 as a, 1 as "a=b", 1 as c')
    for baskets, items in [(Baskets.from_columns, "a=1"), (Baskets.from_flags, "a")]:
        found = apriori(baskets(table, con=con), min_count=1, max_length=1, include=Column("a"))
        assert rows(found, "items") == [((items,),)]


def test_an_unknown_item_gets_the_nearest(con):
    store(con, orders(8))
    found = apriori(shaped(con), min_count=2)
    for result, advice in [
        (found.rules(min_confidence=0, consequent="day=Saturday"), 'Did you mean "day=Sat"?'),
        (found.rules(min_confidence=0, consequent="day"), 'sqlmine.Column("day")'),
        (found.rules(min_confidence=0, antecedent="day=Sut"), 'mean "day=Sat" or "day=Sun"?'),
        (apriori(shaped(con), min_count=2, include="Sun"), 'Did you mean "day=Sun"?'),
    ]:
        assert advice in " ".join(result.notes)
        assert "lower" not in " ".join(result.notes)


def test_attributes_beside_named_items(con):
    store(con, [(1, "n", "Sat", 20, [1], 1)])
    found = apriori(
        Baskets.from_rows("lines", "id", "item", name="price", attributes="day", con=con),
        min_count=1,
        min_length=2,
    )
    assert rows(found, "items", "item_names") == [(("1", "day=Sat"), ("10", "day=Sat"))]
    assert not found.notes


def test_command_line(cli, tmp_path):
    (path := tmp_path / "orders.csv").write_text("id,day,item\n1,Sat,day\n1,Sat,tea\n2,Sun,tea\n")
    mine = ["rules", path, "--basket", "id", "--item", "item", "--attributes", "day"]
    mine += ["--min-count", 1, "--min-confidence", 1, "--max-antecedent", 1, "--format", "csv"]
    for option, then in [("--consequent-column", "day=Sat"), ("--consequent", "day")]:
        code, out, _ = cli(*mine, option, "day")
        (rule,) = out.splitlines()[1:]
        assert code == 0
        assert rule.split(",")[1].strip("[]\"'") == then


def test_on_spark(spark):
    made = orders(9)
    frame = spark.createDataFrame(lines(made), COLUMNS)
    baskets = Baskets.from_rows(
        frame, "id", "item", attributes=["day", "age"], value="price", con=spark
    )
    found = apriori(baskets, min_count=2, max_length=2, include=Column("day"))
    rules = found.rules(min_confidence=0.2, consequent=Column("item"), max_antecedent=1)
    everything = oracle.rules(frequent(made), list(map(items_of, made)), 0.2)
    assert {
        (*row.antecedent, *row.consequent): row["count"] for row in rules.relation.collect()
    } == {
        (*given, *then): figures[0]
        for (given, then), figures in everything.items()
        if [*map(column_of, given + then)] == ["day", "item"]
    }
    with pytest.raises(sqlmine.Error, match='"price" is both'):
        apriori(Baskets.from_rows(frame, "id", "item", attributes="price", con=spark), min_count=2)
