"""The one SELECT, run on four databases, against the tuned path and brute force."""

import csv
import random
import re
import sqlite3
from contextlib import closing
from decimal import Decimal
from fractions import Fraction

import duckdb
import pyarrow as pa
import pytest
import sqlglot

import sqlmine
from sqlmine import Baskets, Error, Query, Rules, apriori
from sqlmine.plain.dialects import TESTED, UNTESTED

import oracle
from making import FIXTURES, ROOT, records

ORDERS = FIXTURES / "orders.csv"
RULE_COLUMNS = (
    "count",
    "antecedent_count",
    "consequent_count",
    "baskets",
    "support",
    "confidence",
    "lift",
)


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


class Warehouse:
    """Has each table twice: in DuckDB for the tuned path, and in the database under test."""

    def __init__(self, dialect, con, other):
        self.dialect, self.con, self.other = dialect, con, other

    def load(self, name, columns, rows):
        """Text gets a collation that would merge or reorder values."""
        table = pa.table(dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True)))
        text = {"postgres": 'text collate "en-x-icu"', "spark": "string collate utf8_lcase"}

        def declared(dialect, quote=quoted):
            types = {"string": text.get(dialect, "text collate nocase"), "int64": "bigint"}
            types["double"] = "double precision" if dialect == "postgres" else "double"
            return ", ".join(f"{quote(c.name)} {types[str(c.type)]}" for c in table.schema)

        self.con.execute(f"create or replace table {quoted(name)} ({declared('duckdb')})")
        self.con.from_arrow(table).insert_into(quoted(name))
        if self.dialect == "spark":
            frame = self.other.createDataFrame(rows, declared("spark", "`{}`".format))
            frame.createOrReplaceTempView(f"`{name}`")
        elif self.dialect != "duckdb":
            self.other.execute(f"drop table if exists {quoted(name)}")
            self.other.execute(f"create table {quoted(name)} ({declared(self.dialect)})")
            slots = ", ".join(["?" if self.dialect == "sqlite" else "%s"] * len(columns))
            self.other.cursor().executemany(f"insert into {quoted(name)} values ({slots})", rows)

    def run(self, sql):
        if self.dialect == "spark":
            return [row.asDict() for row in self.other.sql(sql).collect()]
        cursor = self.other.execute(sql)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def check(self, result):
        """The same columns, rows and order as the tuned path; gives the rows."""
        rows = self.run(result.plain_sql(self.dialect))
        assert [list(row.items()) for row in rows] == [list(row.items()) for row in flat(result)]
        return rows

    def baskets(self, lists):
        rows = [(at, item) for at, items in enumerate(lists) for item in items]
        self.load("sales", ["id", "product"], rows)
        return Baskets.from_rows("sales", "id", "product", con=self.con)


def flat(result):
    """The tuned rows, in the columns of plain SQL."""
    longest = result.settings["max_length"]
    for row in records(result):
        name, width = ("items", longest) if "items" in row else ("antecedent", longest - 1)
        by = {column: row[column] for column in list(row)[: list(row).index(name)]}
        padded = row[name] + [None] * (width - len(row[name]))
        items = {f"{name.removesuffix('s')}_{at}": item for at, item in enumerate(padded, 1)}
        if name == "items":
            yield by | items | {"count": row["count"], "support": row["support"]}
        else:
            (consequent,) = row["consequent"]
            yield by | items | {"consequent": consequent} | {c: row[c] for c in RULE_COLUMNS}


@pytest.fixture(params=[dialect.name for dialect in TESTED])
def warehouse(request, con):
    if request.param == "sqlite":
        with closing(sqlite3.connect(":memory:")) as other:
            yield Warehouse("sqlite", con, other)
    else:
        other = con if request.param == "duckdb" else request.getfixturevalue(request.param)
        yield Warehouse(request.param, con, other)


@pytest.fixture
def duck(con):
    return Warehouse("duckdb", con, con)


@pytest.fixture
def orders(con):
    con.execute("create table order_lines as from read_csv(?)", [str(ORDERS)])
    return con


def pairs_of(source, con=None, item="product", **options):
    baskets = Baskets.from_rows(source, "order_id", item, con=con, **options)
    return apriori(baskets, min_support=0.05, max_length=2)


def test_against_brute_force(warehouse):
    for seed in range(1 if warehouse.dialect == "spark" else 5):
        rng = random.Random(seed)
        lists = [rng.choices(range(8, 14), k=rng.randint(1, 9)) for _ in range(40)]
        longest, support = [4, 5, 3, 2, 1][seed], Fraction(1, 10)
        found = apriori(warehouse.baskets(lists), min_support=support, max_length=longest)
        expected = oracle.frequent(lists, min_support=support, max_length=longest)
        assert longest in map(len, expected)
        rows = [list(row.values()) for row in warehouse.check(found)]
        assert {tuple(filter(None, row[:longest])): row[longest] for row in rows} == expected
        if longest > 1:
            rules = found.rules(min_confidence=0.6, min_lift=1, max_consequent=1)
            assert len(warehouse.check(rules)) == len(oracle.rules(expected, lists, 0.6, 1, 1)) > 0


@pytest.mark.parametrize(
    ("support", "count", "baskets"),
    [(0.07, 7, 100), (1 / 3, 5, 15), (Decimal("0.333333334"), 6, 15), (1, 9, 9)],
)
def test_support_on_the_threshold(warehouse, support, count, baskets):
    lists = ["ab" * (at < count) + "c" * (at < count - 1) + "z" for at in range(baskets)]
    rows = warehouse.check(apriori(warehouse.baskets(lists), min_support=support, max_length=2))
    assert {row["item_1"] for row in rows} == set("abz")
    assert len(rows) == 6


def test_confidence_and_lift_on_the_threshold(warehouse):
    """In floats 0.3 / 0.4 is below 0.75. The lift of a → b is 5/4."""
    lists = ["ab"] * 3 + ["a"] + ["b"] * 3 + ["c"] * 3
    found = apriori(warehouse.baskets(lists), min_count=3, max_length=2)
    assert len(warehouse.check(found.rules(min_confidence=0.75, min_lift=1.25))) == 1
    assert warehouse.check(found.rules(min_confidence=0.750000001)) == []
    assert warehouse.check(found.rules(min_confidence=0, min_lift=1.250000001)) == []


def test_products_beyond_64_bits(warehouse):
    baskets = warehouse.baskets(["ab"] * 100 + ["a"] * 200)
    third, more = Decimal("0." + "3" * 18), Decimal("0." + "3" * 17 + "4")
    found = apriori(baskets, min_support=third, max_length=2)
    if warehouse.dialect == "sqlite":
        with pytest.raises(Error, match="min_support is too fine"):
            found.plain_sql("sqlite")
        return
    assert len(warehouse.check(apriori(baskets, min_support=more, max_length=2))) == 1
    assert len(warehouse.check(found.rules(min_confidence=third, min_lift=third))) == 2
    assert len(warehouse.check(found.rules(min_confidence=more))) == 1


def test_segments_keys_nulls_and_collations(warehouse):
    rng = random.Random(1)
    values = (["n", "N", "a", None], [1, None], [1, 2, 3, None], ["x", "X", "y", None])
    products = ["tea", "Tea", "Zinc", "été", "", "it's", None]
    rows = [(*map(rng.choice, values), rng.choice(products)) for _ in range(900)]
    rows += [("rare", 1, 1, "x", "tea")] * 5
    warehouse.load("sales", ["store", "year", "till", "ticket", "product"], rows)
    keys, by = ["till", "ticket"], ["store", "year"]
    baskets = Baskets.from_rows("sales", keys, "product", by=by, con=warehouse.con)
    found = apriori(baskets, min_support=0.3, min_count=2, max_length=3)
    rows = warehouse.check(found)
    assert {row["store"] for row in rows} == {"n", "N", "a", None}
    assert any(row["item_3"] for row in rows)
    assert warehouse.check(found.rules(min_confidence=0.5, min_lift=1.1, max_consequent=1))
    assert warehouse.check(apriori(baskets, min_count=4, max_length=2))


def test_nan_is_no_item_and_no_key(warehouse):
    nan = float("nan")
    warehouse.load(
        "sales", ["order_id", "product"], [(1.0, 0.0), (1.0, nan), (nan, 2.5), (2.0, nan)]
    )
    assert warehouse.check(pairs_of("sales", warehouse.con)) == [
        {"item_1": 0.0, "item_2": None, "count": 1, "support": 1.0}
    ]


@pytest.mark.parametrize(
    ("table", "key", "item", "by"),
    [
        ("entries", "item", "basket", "segment"),
        ("frequent_2", "count", "item_1", "by_1"),
        ("Order Lines", "user", 'the "Item"', "group"),
        ("order", "select", "a\nb -- {x}", "item_count"),
    ],
)
def test_awkward_names(warehouse, table, key, item, by):
    rows = [(at // 3, "abcd"[at % 4], "yx"[at // 12]) for at in range(24)]
    warehouse.load(table, [key, item, by], rows)
    baskets = Baskets.from_rows(table, key, item, by=by, con=warehouse.con)
    found = apriori(baskets, min_support=0.5, max_length=2)
    assert warehouse.check(found)
    assert warehouse.check(found.rules(min_confidence=0.5))


@pytest.mark.parametrize("warehouse", ["duckdb", "postgres", "sqlite"], indirect=True)
def test_every_keyword_can_be_a_column(warehouse, postgres):
    words = postgres.execute("select word from pg_get_keywords() where catcode <> 'U'").fetchall()
    words += warehouse.con.execute(
        "select keyword_name from duckdb_keywords() where keyword_category <> 'unreserved'"
    ).fetchall()
    words += [("autoincrement",), ("nothing",), ("raise",), ("transaction",), ("deferrable",)]
    names = sorted({word for (word,) in words})
    warehouse.load("sales", ["id", *names], [(1, *range(len(names)))])
    dialect = next(each for each in TESTED if each.name == warehouse.dialect)
    spelt = [dialect.write(dialect.identifier(name)) for name in names]
    for at, name in enumerate(spelt):
        assert warehouse.run(f"select {name} as x from sales") == [{"x": at}], name


@pytest.mark.parametrize(
    "where",
    [
        "id // 2 < 3 -- the first six",
        "Size / 2 > 1.2 and user <> 3",
        "product || '' in ('it''s \\ ${x}', '{{ a }}\nb')",
        "id in (select id from totals)",
    ],
)
def test_where_is_translated(warehouse, where):
    products = ["it's \\ ${x}", "{{ a }}\nb", "tea"]
    rows = [(at // 3, products[at % 3], at % 5, at % 4) for at in range(30)]
    warehouse.load("sales", ["id", "product", "Size", "user"], rows)
    warehouse.load("totals", ["id"], [(1,), (2,)])
    everything = Baskets.from_rows("sales", "id", "product", con=warehouse.con)
    some = Baskets.from_rows("sales", "id", "product", where=where, con=warehouse.con)
    found, unfiltered = (apriori(each, min_count=1, max_length=2) for each in (some, everything))
    assert [] != warehouse.check(found) != list(flat(unfiltered))


@pytest.mark.parametrize(
    "where", ["product like 't_a%'", "product not like '[t]%'", "product ilike 'T%'"]
)
def test_like_keeps_its_meaning_in_sqlite(con, where):
    with closing(sqlite3.connect(":memory:")) as other:
        warehouse = Warehouse("sqlite", con, other)
        warehouse.load("sales", ["order_id", "product"], [(1, "tea"), (1, "Tea"), (1, "[t]")])
        con.execute('alter table sales alter product type varchar collate "binary"')
        assert warehouse.check(pairs_of("sales", con, where=where))


def test_a_query_is_translated(warehouse):
    warehouse.load("entries", ["id", "name"], [(at, "abc"[at % 3]) for at in range(20)])
    query = Query(
        "with totals as (from entries)\nselect id // 2 as order_id, name product from totals;"
    )
    assert warehouse.check(pairs_of(query, warehouse.con, where="order_id > 0"))


def test_from_spark_to_duckdb(spark, duck):
    Warehouse("spark", duck.con, spark).load(
        "sales", ["order_id", "a b"], [(1, "x"), (1, "X"), (1, "y")]
    )
    found = pairs_of("sales", spark, "a b", where='`a b` <> "y"')
    assert len(found) == len(spark.sql(found.plain_sql("spark")).collect()) == 3
    assert len(duck.run(found.plain_sql("duckdb"))) == 3


def test_a_dry_run_stays_right_as_the_data_changes(duck):
    asked = {"min_support": 0.5, "max_length": 3}
    sql = apriori(duck.baskets(["a"]), **asked, dry_run=True).plain_sql()
    found = apriori(duck.baskets(["xyz", "xyz", "xw", "v"]), **asked)
    assert found.plain_sql() == sql
    assert len(duck.check(found)) == 7
    duck.con.execute("delete from sales")
    assert duck.run(sql) == []


def test_views_relations_and_registered_frames(duck, orders):
    orders.execute(
        "create schema shop; create view shop.north as from order_lines where store = 'north'"
    )
    orders.register("frame", orders.table("order_lines").to_arrow_table())
    relations = [orders.table("order_lines").filter("quantity > 1"), orders.sql("from shop.north")]
    for source in ["shop.north", "frame", *relations]:
        assert duck.check(pairs_of(source, orders, "PRODUCT", by="Store"))


def test_the_default_collation_changes_nothing(duck):
    duck.con.execute(
        "create table sales as from (values (1, 'a'), (1, 'A'), (1, 'B')) t (order_id, product)"
    )
    found = pairs_of("sales", duck.con)
    duck.con.execute("set default_collation = 'nocase'")
    assert len(duck.check(found)) == 6


@pytest.mark.parametrize(
    "where",
    [None, "store = 'north' and month >= '2026-06'", "quantity > 1", "revenue in ('3.00', '4.50')",
     "revenue between 2 and 10", "cast(revenue as double) * 2 > 7"],
)  # fmt: skip
def test_a_csv_file(duck, where):
    assert duck.check(pairs_of(ORDERS, by="STORE", where=where).rules(min_confidence=0))


def test_an_untidy_csv_file(duck, tmp_path):
    file = tmp_path / "it's [a].csv"
    rows = "007; tea ;2024-01-31\n7;tea;2024-02-01\n\n"
    rows += "#7;e\u0301;2024-01-02\n#7;é\u00a0;2024-01-02\n8; ;2024-01-02\n"
    file.write_text("Sales\n order_id ;product;day\n" + rows)
    assert len(duck.check(pairs_of(file, skip=1))) == 2
    assert len(duck.check(pairs_of(file, skip=1, where="day < '2024-01-31 12:00'"))) == 2
    baskets = Baskets.from_rows(file, "column0", "column1", header=False, skip=2)
    assert len(duck.check(apriori(baskets, min_count=1, max_length=2))) == 2


def test_parquet_files(duck, orders, tmp_path):
    for store in ("north", "south"):
        orders.table("order_lines").filter(f"store = '{store}'").write_parquet(
            f"{tmp_path}/{store}.parquet"
        )
    for source in (tmp_path, tmp_path / "*.parquet", tmp_path / "north.parquet"):
        assert duck.check(pairs_of(source, where="quantity > 1"))


def test_sources_that_are_refused(orders, tmp_path):
    table = orders.table("order_lines")
    table.write_parquet(str(tmp_path / "hive"), partition_by=["store"])
    (tmp_path / "wide.csv").write_text(ORDERS.read_text(), encoding="utf-16")
    orders.execute(f"copy order_lines to '{tmp_path}/rows.json'")
    for found, dialect, message in [
        (pairs_of(table.to_arrow_table()), "duckdb", "exists only in Python"),
        (pairs_of(orders.from_arrow(table.to_arrow_table()), orders), "duckdb", "create method"),
        (pairs_of(ORDERS), "postgres", "load it into a table of postgres"),
        (pairs_of(Query(f"from read_csv('{ORDERS}')")), "sqlite", "reads a file"),
        (pairs_of(Query(f"from '{ORDERS}'")), "spark", "reads a file"),
        (pairs_of(tmp_path / "hive"), "duckdb", "folders' names"),
        (pairs_of(tmp_path / "rows.json"), "duckdb", "read it in a query"),
        (pairs_of(tmp_path / "wide.csv", encoding="utf-16"), "duckdb", "not CSV in UTF-8"),
        (pairs_of(ORDERS, where="quantity > '1'"), "duckdb", r"cast\(quantity as bigint\)"),
        (pairs_of("order_lines", orders, where="store[1] = 'n'"), "spark", "subscripts"),
        (
            pairs_of(Query("select *, 1 item_1 from order_lines"), orders, by="item_1"),
            "duckdb",
            "rename",
        ),
        (pairs_of("order_lines", orders), "postgresql", 'Did you mean "postgres"'),
    ]:
        with pytest.raises(Error, match=message):
            found.plain_sql(dialect)


@pytest.mark.parametrize(
    "option",
    [{"min_length": 2}, {"kind": "closed"}, {"top_k": 3}, {"include": "tea"}, {"exclude": ["tea"]},
     {"counting": "hash"}, {"limits": sqlmine.Limits(rules=5)}, {"max_length": None}, {"max_length": 9}],
    ids=str,
)  # fmt: skip
def test_other_options_of_apriori_are_refused(option):
    baskets = Baskets.from_rows(ORDERS, "order_id", "product")
    found = apriori(baskets, **{"min_support": 0.2, "max_length": 2} | option)
    for result in (found, found.rules(min_confidence=1, max_consequent=1)):
        with pytest.raises(Error, match=next(iter(option))):
            result.plain_sql()


@pytest.mark.parametrize(
    "option",
    [{"antecedent": "tea"}, {"consequent": "tea"}, {"minimums": {"zhang": 0}}, {"max_p": 0.5},
     {"correction": "bh"}, {"drop_redundant": True}],
    ids=str,
)  # fmt: skip
def test_other_options_of_rules_are_refused(option):
    with pytest.raises(Error, match=f"not cover {next(iter(option))};"):
        pairs_of(ORDERS).rules(min_confidence=0.5, **option).plain_sql()


def test_other_baskets_and_rules_are_refused(tmp_path):
    baskets = Baskets.from_rows(ORDERS, "order_id", "product")
    aisles = baskets.with_taxonomy(FIXTURES / "products.csv", "product", "aisle")
    asked = {"min_support": 0.2, "max_length": 3}
    rules = pairs_of(ORDERS).rules(min_confidence=0.5)
    rules.write(tmp_path / "rules.parquet")
    for result, message in [
        (pairs_of(ORDERS, weight="sample_weight"), "not cover weight"),
        (pairs_of(ORDERS, value="revenue"), "not cover value"),
        (apriori(aisles, **asked), "not cover taxonomy"),
        (apriori(Baskets.from_lines(FIXTURES / "baskets.txt"), **asked), "from_lines"),
        (apriori(baskets, **asked).rules(min_confidence=0.5), "max_consequent=1"),
        (apriori(baskets, **asked).rules(min_confidence=0.5, max_consequent=2), "max_consequent=1"),
        (apriori(baskets, min_count=9, max_length=1).rules(min_confidence=0.5), "raise max_length"),
        (Rules.load(tmp_path / "rules.parquet"), "Loaded or recounted"),
        (rules.recount(baskets), "Loaded or recounted"),
    ]:
        with pytest.raises(Error, match=message):
            result.plain_sql()


@pytest.mark.parametrize("dialect", [each.name for each in (*TESTED, *UNTESTED)])
def test_it_is_one_short_select_in_lower_case(orders, dialect):
    source = ORDERS if dialect == "duckdb" else "order_lines"
    options = {"by": "store", "where": "quantity > 1", "con": orders}
    baskets = Baskets.from_rows(source, ["month", "order_id"], "product", **options)
    found = apriori(baskets, min_support=0.1, min_count=3, max_length=3, dry_run=True)
    sql = found.rules(min_confidence=0.5, min_lift=2, max_consequent=1).plain_sql(dialect)
    (tree,) = sqlglot.parse(sql, dialect)
    assert isinstance(tree, sqlglot.exp.Select)
    assert len(sql.splitlines()) <= 120
    code = re.sub(r"""--.*|'.*?'|".*?\"""", "", sql)
    assert not re.search(r";|\{|\b[A-Z]{2,}\b", code)


def test_the_manual_shows_the_real_sql_and_its_rows(con, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    pages = ("docs/plain-sql.md", "docs/apriori.md", "README.md")
    manual = "".join((ROOT / page).read_text() for page in pages)

    def blocks(language):
        return re.findall(rf"(?s)```{language}\n(.*?)```", manual)

    names = {}
    exec(blocks("python")[0], names)
    assert capsys.readouterr().out == blocks("text")[0]
    assert [block for block in blocks("sql") if block not in names["sql"]] == []
    ctes = names["sql"].partition("\n)\n")[0] + "\n)"
    sizes = dict(re.findall(r"(?m)^\| `(\w+)` \| [a-z ]+ \| ([\d,]+) \|$", manual))
    assert sizes == {name: f"{len(con.sql(f'{ctes} from {name}')):,}" for name in sizes} != {}


PAIRS = ("--basket", "order_id", "--item", "product", "--min-support", "0.05", "--max-length", "2")


def test_the_command_needs_no_connection(cli, warehouse):
    with ORDERS.open() as file:
        rows = [
            (int(row["order_id"]), row["product"], row["store"]) for row in csv.DictReader(file)
        ]
    warehouse.load(
        "order_lines", ["order_id", "product", "store"], [*rows, (1001, "Zinc", "south")]
    )
    where = "store <> 'west'"
    options = ("--where", where, "--min-confidence", "0.3", "--plain-sql", "-")
    code, sql, message = cli(
        "rules", "order_lines", *PAIRS, *options, "--dialect", warehouse.dialect
    )
    if warehouse.dialect == "duckdb":
        assert (code, "--db" in message) == (1, True)
    else:
        expected = pairs_of("order_lines", warehouse.con, where=where).rules(min_confidence=0.3)
        assert warehouse.run(sql) == list(flat(expected)) != []


def test_a_misspelt_name_is_no_string_in_sqlite(cli):
    options = (*PAIRS, "--item", "Prodcut", "--plain-sql", "-", "--dialect", "sqlite")
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("create table sales (order_id, product)")
        with pytest.raises(sqlite3.OperationalError, match="no such column"):
            other.execute(cli("itemsets", "sales", *options)[1])


def test_the_command_mines_only_for_other_outputs(cli, tmp_path):
    database, plain, rows = (tmp_path / name for name in ("shop.duckdb", "a.sql", "a.csv"))
    with duckdb.connect(database) as con:
        con.execute(
            "create view trap as select 1 order_id, error('read')::text product from range(9)"
        )
    options = ("--db", database, *PAIRS, "--plain-sql", plain, "--dialect", "spark")
    assert cli("itemsets", "trap", *options) == (0, "", "")
    assert "product collate utf8_binary" in plain.read_text()
    assert cli("itemsets", "trap", *options, "-o", rows)[0] == 1
    assert cli("itemsets", ORDERS, *PAIRS, "--plain-sql", plain, "-o", rows)[0] == 0
    assert len(duckdb.sql(plain.read_text())) == len(rows.read_text().splitlines()) - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--plain-sql", "-", "--dialect", "postgress"), 'Did you mean "postgres"'),
        (("--dialect", "postgres", "--dry-run"), "only for --plain-sql"),
        (("--plain-sql", "-", "--dialect", "postgres"), "only in DuckDB"),
        (("--plain-sql", "-", "--top-k", "3"), "not cover --top-k"),
        (("--plain-sql", "-", "--format", "csv"), "standard output"),
        (("--plain-sql", "a.sql", "--sql", "a.sql"), "different files"),
        (("--plain-sql", "orders.csv"), "is an input"),
    ],
)
def test_the_command_refuses(cli, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orders.csv").write_text(ORDERS.read_text())
    code, printed, error = cli("itemsets", "orders.csv", *PAIRS, *options)
    assert (code > 0, printed) == (True, "")
    assert message in error
    assert (tmp_path / "orders.csv").read_text() == ORDERS.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("warehouse", ["duckdb", "postgres", "sqlite"], indirect=True)
def test_the_published_rules_of_groceries(warehouse, data):
    lines = (data / "baskets" / "groceries.csv").read_text().splitlines()
    baskets = warehouse.baskets([filter(None, map(str.strip, line.split(","))) for line in lines])
    found = apriori(baskets, min_support=0.006, max_length=4)
    assert len(warehouse.check(found.rules(min_confidence=0.25, max_consequent=1))) == 463


@pytest.mark.parametrize("warehouse", ["postgres"], indirect=True)
def test_postgres_plans_no_nested_loop(warehouse):
    """On so small a table it would choose one for every join that allows it."""
    warehouse.load("sales", ["store", "id", "product"], [(1, 1, "tea")])
    baskets = Baskets.from_rows("sales", "id", "product", by="store", con=warehouse.con)
    found = apriori(baskets, min_support=0.1, max_length=5, dry_run=True)
    for result in (found, found.rules(min_confidence=0.5, min_lift=1, max_consequent=1)):
        plan = str(warehouse.run("explain " + result.plain_sql("postgres")))
        assert "Hash Full Join" in plan
        assert "Nested Loop" not in plan
