"""Scores, best-sellers, one cart and evaluation, against brute force."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import md5
from math import sqrt

import duckdb
import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets, Rules, apriori
from sqlmine.rules.recommending import batch as batch_module

from making import FIXTURES, as_json, baskets_of, records, run_alone

KINDS = {"a": "x", "b": "x", "c": "y", "d": "y", "e": "z"}
TAXONOMY = (pa.table({"item": list(KINDS), "kind": list(KINDS.values())}), "item", "kind")
MIN_COUNT = 4


def shop(rng, count, letters="abcdefghi"):
    """(store, items, weight): baskets of a few tastes, so that some rules beat chance."""
    tastes = [rng.sample(letters, 3) for _ in range(4)]
    return [
        (
            rng.choice(["north", None]),
            sorted(
                {
                    *rng.sample(rng.choice(tastes), rng.randint(0, 3)),
                    *rng.sample(letters, rng.randint(0, 1)),
                }
            ),
            rng.randint(1, 4),
        )
        for _ in range(count)
    ]


class Case:
    """One way to read baskets, and the recommender for it in plain Python."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.by, self.weighted = seed % 2 == 1, seed % 4 == 2
        self.taxonomy = [None, "levels", "at"][seed % 3]
        self.mined = shop(self.rng, 240)
        longest = 2 if seed == 3 else 3
        self.rules = apriori(
            self.baskets(self.mined), min_count=MIN_COUNT, max_length=longest
        ).rules(
            min_confidence=self.rng.choice([0, 0.2] if self.taxonomy == "at" else [0, 0.3, 0.5])
        )

    def baskets(self, rows):
        stores, items, weights = zip(*rows, strict=True)
        table = pa.table({"k": range(len(rows)), "store": stores, "items": items, "w": weights})
        roles = {"by": "store" if self.by else None, "weight": "w" if self.weighted else None}
        baskets = Baskets.from_lists(table, "items", basket="k", **roles)
        return self.categorised(baskets)

    def categorised(self, subject):
        at = "kind" if self.taxonomy == "at" else None
        return subject.with_taxonomy(*TAXONOMY, at=at) if self.taxonomy else subject

    def held(self, items):
        kinds = {KINDS[item] for item in items if item in KINDS}
        if self.taxonomy == "at":
            return kinds
        return {*items, *(f"kind={kind}" for kind in kinds if self.taxonomy)}

    def totals(self, store):
        """Each frequent item's support, mean basket size and share."""
        baskets = [
            (self.held(items), weight if self.weighted else 1)
            for where, items, weight in self.mined
            if where == store or not self.by
        ]
        counts = Counter(item for items, _ in baskets for item in items)
        frequent = {item for item in counts if counts[item] >= MIN_COUNT}
        mass, sizes = Counter(), Counter()
        for items, weight in baskets:
            for item in items & frequent:
                mass[item] += weight
                sizes[item] += weight * len(items & frequent)
        whole = sum(weight for _, weight in baskets)
        return {
            i: (mass[i] / whole, sizes[i] / mass[i], sizes[i] / sizes.total()) for i in frequent
        }

    def offers(self, rules, store, cart, top, score, fallback):
        """(item, score, the antecedents of its rules)."""
        rules = [rule for rule in rules if not self.by or rule["store"] == store]
        totals, matching = self.totals(store), {}
        for rule in rules:
            for item in set(rule["consequent"]) - cart if set(rule["antecedent"]) <= cart else ():
                matching.setdefault(item, []).append(rule)
        scorer = {"confidence": most_confident, "sum": summed}.get(score)
        ranked = sorted(
            scorer(item, found, totals, rules) for item, found in matching.items() if scorer
        )
        listed = [offer for _, offer in ranked]
        if fallback and (rules or not self.by):
            sellers = sorted(totals, key=lambda item: (-totals[item][0], item))
            taken = cart | {item for item, *_ in listed}
            listed += [(item, None, []) for item in sellers if item not in taken]
        return listed[:top]


def most_confident(item, rules, *_):
    key = min(
        (
            -rule["confidence"],
            -rule["lift"],
            -rule["count"],
            len(rule["antecedent"]),
            rule["antecedent"],
            item,
        )
        for rule in rules
    )
    return key, (item, pytest.approx(-key[0]), [key[4]])


def excesses(item, rules, totals):
    """Each antecedent's most confident rule for the item, and its count beyond chance."""
    ordered = sorted(rules, key=lambda rule: rule["confidence"])
    best = {tuple(rule["antecedent"]): rule for rule in ordered if item in rule["consequent"]}
    for given, rule in best.items():
        n = rule["antecedent_count"]
        chance = n * max(totals[each][1] for each in given) * totals[item][2]
        yield (
            list(given),
            rule,
            n,
            max(n * rule["confidence"] - chance - len(given) * sqrt(chance), 0),
        )


def summed(item, rules, totals, every_rule):
    support = totals[item][0]
    overlap = sum(
        round(1e9 * excess * excess / (n + 10) / (rule["baskets"] * support + 10))
        for given, rule, n, excess in excesses(item, every_rule, totals)
        if len(given) == 1
    )
    keys = []
    for given, rule, n, excess in excesses(item, rules, totals):
        evidence, lift = excess / (n + 10) / (1 + 2 * (overlap / 1e9)), rule["confidence"] / support
        keys.append((-evidence, -lift, -rule["count"], len(given), given, item))
    keys.sort()
    points = sum(round(-key[0] * 1e9) for key in keys if key[3] == 1)
    points = max(points, round(-keys[0][0] * 1e9)) + round(1e9 * 0.4 * support)
    return (-points, keys[0]), (item, pytest.approx(points / 1e9), [key[4] for key in keys])


def outline(rows):
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    for row in rows:
        assert row.get("best_seller", False) == (row["score"] is None) == (not row["antecedent"])
        assert row.get("antecedents", [row["antecedent"]])[:1] in ([row["antecedent"]], [])
    return [
        (
            row["item"],
            row["score"],
            row.get("antecedents", [row["antecedent"]] * bool(row["antecedent"])),
        )
        for row in rows
    ]


@pytest.mark.parametrize("seed", range(6))
def test_batches_and_single_carts_against_brute_force(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(batch_module, "_SUMS_A_STATEMENT", 40)
    case = Case(seed)
    rules = case.rules.filter("count % 5 > 0") if seed > 2 else case.rules
    rules.write(tmp_path / "rules.parquet")
    loaded = case.categorised(Rules.load(tmp_path / "rules.parquet"))
    carts = [*shop(case.rng, 10, "abcdefghij"), ("north", [], 1), ("west", ["a"], 1)]
    listed = records(rules)
    for score, fallback in [("confidence", seed < 3), ("sum", False), ("sum", True)]:
        asked = {"top": case.rng.randint(2, 6), "score": score, "fallback": fallback}
        in_batch, alone = (rules, loaded) if fallback else (loaded, rules)
        batch = records(in_batch.recommend(case.baskets(carts), **asked))
        assert batch
        for key, (store, items, _) in enumerate(carts):
            rows = [row for row in batch if row["k"] == key]
            assert outline(rows) == case.offers(listed, store, case.held(items), **asked)
            one = alone.recommend(items, segment={"store": store} if case.by else None, **asked)
            own = [{name: row[name] for name in row if name not in ("k", "store")} for row in rows]
            assert one.records() == own


def trials(case, baskets, seed):
    """(store, what is left, the hidden item)."""
    twins = Counter()
    for store, items, _ in baskets:
        items = sorted(case.held(items)) if case.taxonomy == "at" else items
        if len(items) > 1:
            store = store if case.by else None
            contents = md5("\x1f".join(items).encode()).hexdigest()
            twins[store, contents] += 1
            draw = md5(f"{seed} {twins[store, contents]} {contents}".encode()).hexdigest()
            hidden = min(items, key=lambda item: md5((draw + item).encode()).hexdigest())
            left = set(items) - {hidden}
            yield store, left if case.taxonomy == "at" else case.held(left), hidden


@pytest.mark.parametrize("seed", range(6))
def test_evaluation_against_brute_force(seed):
    case, fallback = Case(seed), seed > 2
    baskets = [*case.mined[:60], *shop(case.rng, 30, "abcdefghij"), ("west", ["a", "c"], 1)]
    found = records(case.rules.evaluate(case.baskets(baskets), top=2, seed=seed, fallback=fallback))
    assert len(found) == (9 if case.by else 3)
    listed = records(case.rules)
    for row in found:
        fills = fallback or row["score"] == "best_sellers"
        lists = [
            (
                [item for item, *_ in case.offers(listed, store, cart, 2, row["score"], fills)],
                hidden,
            )
            for store, cart, hidden in trials(case, baskets, seed)
            if store == row.get("store")
        ]
        ranks = [items.index(hidden) + 1 for items, hidden in lists if hidden in items]
        assert (row["baskets"], row["hits"]) == (len(lists), len(ranks))
        assert row["hit_rate"] == pytest.approx(len(ranks) / len(lists))
        assert row["reciprocal_rank"] == pytest.approx(sum(1 / at for at in ranks) / len(lists))
        assert row["coverage"] == pytest.approx(sum(bool(items) for items, _ in lists) / len(lists))
        assert row["items_offered"] == len({item for items, _ in lists for item in items})


@pytest.mark.parametrize("score", ["confidence", "sum"])
def test_a_batch_skips_no_offer_that_would_change_a_list(score):
    """With hundreds of offers to an antecedent, of which one cart's sum skips none."""
    made = sqlmine.generate.baskets(3000, items=200, seed=1)
    rows = made.relation.to_arrow_table()
    rules = apriori(Baskets.from_rows(rows, "basket", "item"), min_count=3, max_length=2).rules(
        min_confidence=0
    )
    carts = Baskets.from_rows(rows, "basket", "item", where="basket <= 60")
    lists = {}
    for record in rules.recommend(carts, top=3, score=score).records():
        lists.setdefault(record.pop("basket"), []).append(record)
    assert len(lists) >= 55
    for basket, listed in lists.items():
        cart = [row["item"] for row in rows.to_pylist() if row["basket"] == basket]
        assert listed == rules.recommend(cart, top=200, score=score).records()[:3]


def test_the_hidden_items_depend_on_the_seed_and_not_on_the_order_of_rows():
    lists = [items for _, items, _ in shop(random.Random(1), 300)]
    rules = apriori(baskets_of(lists), min_count=3).rules(min_confidence=0)
    first = records(rules.evaluate(baskets_of(lists), top=1))
    assert records(rules.evaluate(baskets_of([each[::-1] for each in lists[::-1]]), top=1)) == first
    assert records(rules.evaluate(baskets_of(lists), top=1, seed=1)) != first


def orders(**options):
    return Baskets.from_rows(FIXTURES / "orders.csv", "order_id", "product", **options)


def rules_of(baskets, **options):
    return apriori(baskets, min_count=2).rules(min_confidence=0.2, **options)


def items(result):
    return [row["item"] for row in result.records()]


@pytest.mark.parametrize("score", ["confidence", "sum"])
def test_one_cart_is_a_result_like_any_other(score, tmp_path):
    rules = rules_of(orders())
    offers = rules.recommend(["tea", "jam"], score=score, fallback=True, top=20)
    rules.close()
    assert run_alone(offers.sql) == as_json(offers)
    assert len(offers) == len(offers.df()) > 2
    assert offers.records()[0]["item"] in str(offers)
    assert run_alone(offers.filter("rank > 1").sql) == as_json(offers)[1:]
    offers.write(tmp_path / "offers.parquet")
    assert (
        duckdb.read_parquet(str(tmp_path / "offers.parquet")).fetchall()
        == offers.relation.fetchall()
    )
    with pytest.raises(sqlmine.Error, match="closed"):
        rules.recommend(["tea"], score=score, fallback=True)


def test_the_scripts_of_sums_and_of_an_evaluation_run_alone():
    rules = rules_of(orders(by="store"))
    for result in (
        rules.recommend(orders(by="store"), score="sum", fallback=True),
        rules.evaluate(orders(by="store"), top=2),
    ):
        assert run_alone(result.sql) == as_json(result) != []


def test_refined_rules_do_not_share_the_index():
    rules = rules_of(orders())
    first = items(rules.recommend(["tea"]))[0]
    assert first not in items(
        rules.filter(f"not list_contains(consequent, '{first}')").recommend(["tea"])
    )
    assert items(rules.recommend(["tea"]))[0] == first


@pytest.mark.parametrize("is_borrowed", [False, True])
def test_many_threads_get_their_own_answers(con, is_borrowed):
    lists = [items for _, items, _ in shop(random.Random(2), 200)]
    baskets = baskets_of(lists, con=con if is_borrowed else None)
    rules, twin = rules_of(baskets), rules_of(baskets)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda cart: rules.recommend(cart, score="sum").records(), lists))
    assert found == [twin.recommend(cart, score="sum").records() for cart in lists]


def test_single_carts_store_nothing_and_close_drops_the_index(con):
    def tables():
        return con.sql("select table_name from duckdb_tables() order by 1").fetchall()

    with apriori(orders(con=con), min_count=2) as itemsets:
        rules = itemsets.rules(min_confidence=0.2)
    assert items(rules.recommend(["tea"]))
    before = tables()
    with rules.recommend(["jam", "tea"]) as offers:
        assert items(offers)
        assert tables() == before
    rules.close()
    assert tables() == []


def test_an_index_made_in_a_transaction_does_not_outlive_its_rollback(con):
    rules = rules_of(orders(con=con))
    con.begin()
    inside = items(rules.recommend(["tea"]))
    con.rollback()
    assert items(rules.recommend(["tea"])) == inside != []


@pytest.mark.parametrize(
    ("mined", "cart", "unknown"),
    [
        ([1, 2], ["1.0", 30], "30"),
        (["1", "x"], [1.0, "01"], "01"),
        (["é", "x"], ["e\u0301 ", "E"], "E"),
        (["true", "x"], [True, "it's"], "it's"),
        ([0.5, 2.0], ["0.50", 7], "7"),
        (["2020-01-02", "x"], ["2020/1/2", "2020/1/3"], "2020/1/3"),
    ],
)
def test_a_list_is_matched_as_a_batch_is_and_unknown_items_are_reported(mined, cart, unknown):
    rules = rules_of(baskets_of([mined, mined]))
    for given in (cart, baskets_of([list(map(str, cart))])):
        offers = rules.recommend(given)
        assert items(offers) == mined[1:]
        assert offers.notes[-1].startswith("Ignored 1 unknown item,")
        assert offers.notes[-1].endswith(f'"{unknown}".')
    assert rules.recommend(mined[:1]).notes == []


def test_saved_rules_say_nothing_of_rare_or_excluded_items_or_of_other_segments(tmp_path):
    table = pa.table(
        {
            "store": ["north"] * 5 + ["south"] * 2,
            "items": [["tea", "jam", "pills"]] * 2
            + [["milk"]] * 2
            + [["secret"] * 9]
            + [["gin", "rum"]] * 2,
        }
    )
    baskets = Baskets.from_lists(table, "items", by="store")
    rules = apriori(baskets, min_count=2, exclude="pills").rules(min_confidence=0)
    rules.filter("store = 'north'").write(tmp_path / "north.parquet")
    saved = str(duckdb.read_parquet(str(tmp_path / "north.parquet")).fetchall())
    assert not [word for word in ("secret", "pills", "gin", "south") if word in saved]
    loaded = Rules.load(tmp_path / "north.parquet")
    offers = loaded.recommend([], segment={"store": "north"}, fallback=True)
    assert items(offers) == ["jam", "milk", "tea"]


def test_best_sellers_keep_to_the_allowed_consequents():
    rules = rules_of(baskets_of(["ab", "ab", "abc", "ac"]), consequent="c")
    assert items(rules.recommend([], fallback=True)) == ["c"]


def test_a_best_seller_of_an_enum_survives_saving_without_a_rule(con, tmp_path):
    con.execute("""create table lines as select k, item::enum('z', 'b', 'a') as item
        from (values (1, 'a'), (1, 'b'), (2, 'a'), (2, 'b'), (3, 'z'), (4, 'z')) t(k, item)""")
    rules = rules_of(Baskets.from_rows("lines", "k", "item", con=con))
    rules.write(tmp_path / "rules.parquet")
    assert items(Rules.load(tmp_path / "rules.parquet").recommend(["a"], fallback=True)) == [
        "b",
        "z",
    ]


def test_recounted_rules_have_the_best_sellers_of_their_new_baskets():
    rules = rules_of(baskets_of(["ab", "ab", "a"]))
    assert items(rules.recommend([], fallback=True)) == ["a", "b"]
    assert items(rules.recount(baskets_of(["ab", "b"])).recommend([], fallback=True)) == ["b", "a"]


def test_rules_without_item_totals_use_their_own_columns_and_say_so(con):
    rules_of(baskets_of(["ab"] * 9 + ["cd"] * 11 + ["e"] * 20, con=con)).write(table="saved")
    con.execute("alter table saved drop sqlmine_items; alter table saved drop sqlmine_item_totals")
    offers = Rules.load("saved", con=con).recommend(["a"], score="sum", fallback=True)
    chance = 9 * 9 / 40
    excess = (9 - chance - sqrt(chance)) / 19
    assert items(offers) == ["b", "c", "d"]
    assert offers.records()[0]["score"] == pytest.approx(
        excess / (1 + 2 * excess**2) + 0.4 * 9 / 40
    )
    assert "format 1" in offers.notes[0]


def test_no_rules_give_only_best_sellers():
    rules = rules_of(baskets_of(["a", "a", "b"]))
    assert rules.recommend(["b"], score="sum").records() == []
    assert items(rules.recommend(["b"], score="sum", fallback=True)) == ["a"]


def test_a_list_names_bins_as_the_rules_do():
    people = pa.table({"age": [20, 21, 60, 61], "plan": ["a", "a", "b", "b"]})
    rules = rules_of(Baskets.from_columns(people, bins={"age": 2}))
    assert items(rules.recommend(["age=from 60"])) == ["plan=b"]
    with pytest.raises(sqlmine.Error, match=r"must name the bin.*age=from 60"):
        rules.recommend(["age=61"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rules: rules.recommend(["tea"]), 'mined by "store"'),
        (lambda rules: rules.recommend(["tea"], segment="north"), "must map"),
        (lambda rules: rules.recommend([["tea"]], segment={"store": "north"}), "flat list"),
        (lambda rules: rules.recommend([None], segment={"store": "north"}), "never an item"),
        (lambda rules: rules.recommend(["tea"], score="lift"), "one of confidence, sum"),
        (lambda rules: rules.recommend(["tea"], fallback="no"), "True or False"),
        (lambda rules: rules.recommend("tea"), "one cart as a list"),
        (lambda rules: rules.recommend(orders(by="store"), segment={"store": "a"}), "one cart"),
        (lambda rules: rules.with_taxonomy(*TAXONOMY), "no taxonomy"),
        (lambda rules: rules.evaluate(orders(by="store"), seed=-1), "seed"),
        (lambda rules: rules.evaluate(orders(by="store", where="product = 'tea'")), "two items"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(sqlmine.Error, match=message):
        call(rules_of(orders(by="store")))


def test_loaded_rules_ask_for_their_taxonomy(tmp_path):
    Case(4).rules.write(tmp_path / "rules.parquet")
    with pytest.raises(sqlmine.Error, match="with_taxonomy"):
        Rules.load(tmp_path / "rules.parquet").recommend(["a"])


def test_the_commands(cli, tmp_path):
    rules = rules_of(orders())
    rules.write(saved := tmp_path / "rules.parquet")
    common = [
        FIXTURES / "orders.csv",
        "--basket",
        "order_id",
        "--item",
        "product",
        "--rules",
        saved,
    ]
    for words, result in [
        (["evaluate", "--seed", 3, "--top", 1], rules.evaluate(orders(), seed=3, top=1)),
        (
            ["recommend", "--score", "sum", "--fallback"],
            rules.recommend(orders(), score="sum", fallback=True),
        ),
    ]:
        assert cli(*words, *common, "-o", tmp_path / f"{words[0]}.parquet")[0] == 0
        written = duckdb.read_parquet(str(tmp_path / f"{words[0]}.parquet"))
        assert written.fetchall() == result.relation.fetchall()


@pytest.mark.slow
def test_spark_gives_what_duckdb_does(spark, tmp_path):
    stores, lists, _ = zip(*shop(random.Random(3), 120), strict=True)
    table = pa.table({"k": range(120), "store": stores, "items": lists})
    duckdb.from_arrow(table).write_parquet(str(tmp_path / "baskets.parquet"))

    def answers(con, name):
        baskets = Baskets.from_lists(
            tmp_path / "baskets.parquet", "items", basket="k", by="store", con=con
        )
        apriori(baskets, min_count=4, max_length=2).rules(min_confidence=0.3).write(tmp_path / name)
        rules = Rules.load(tmp_path / name, con=con)
        asked = {"score": "sum", "fallback": True}
        evaluation = rules.evaluate(baskets, top=2).relation
        return (
            rules.recommend(baskets, **asked).records(),
            rules.recommend(["a", "b"], segment={"store": None}, **asked).records(),
            rules.recommend(["a", "b"], segment={"store": "north"}).records(),
            list(map(tuple, evaluation.collect() if con else evaluation.fetchall())),
        )

    assert answers(spark, "spark.parquet") == answers(None, "duckdb.parquet")
