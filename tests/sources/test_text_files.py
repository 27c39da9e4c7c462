"""Text files as people really save them."""

import gzip
import unicodedata

import duckdb
import pytest

import sqlmine
from sqlmine import Baskets, apriori

from making import counts

CLEAN = (
    "order,item,qty\n1,café,2\n1,#1 tea,1\n2,café,-1\n2,007,1\n3,7,1\n3,1.10,1\n4,1.1,1\n4,F,10\n"
)
ITEMS = {"café": 2, "#1 tea": 1, "007": 1, "7": 1, "1.10": 1, "1.1": 1, "F": 1}


def mine(tmp_path, content, name="orders.csv", **options):
    file = tmp_path / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    baskets = (
        Baskets.from_lines(file, **options)
        if name.endswith(".txt")
        else Baskets.from_rows(file, "order", "item", **options)
    )
    return apriori(baskets, min_count=1)


def singles(found):
    return {items[0]: count for items, count in counts(found).items() if len(items) == 1}


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed ends": CLEAN.replace("1\n", "1\r\n").replace("2\n", "2\r"),
    "no last end": CLEAN.rstrip(),
    "blank rows": "\n \n" + CLEAN.replace("\n2", "\n\n   \n,,\n2") + ",,\n\n",
    "spaces": CLEAN.replace(",", " , "),
    "no-break spaces": CLEAN.replace(",", "\xa0,\xa0"),
    "header case": CLEAN.replace("order,item", "ORDER,Item"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "line break in a cell": CLEAN.replace(",10", ',"1\n0"'),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_result_as_the_clean_file(tmp_path, form):
    found = mine(tmp_path, SAME[form])
    assert (singles(found), len(found), found.notes) == (ITEMS, 11, [])


def test_gzip_and_upper_case_endings(tmp_path):
    assert singles(mine(tmp_path, gzip.compress(CLEAN.encode()), "ORDERS.CSV.GZ")) == ITEMS


@pytest.mark.parametrize("codec", ["cp1252", "utf-16", "mac_roman"])
def test_another_encoding_is_named_and_then_read(tmp_path, codec):
    with pytest.raises(sqlmine.Error, match="encoding="):
        mine(tmp_path, CLEAN.encode(codec))
    assert singles(mine(tmp_path, CLEAN.encode(codec), encoding=codec)) == ITEMS


@pytest.mark.parametrize(
    ("content", "message", "remedy"),
    [
        ("Sales in May\n" + CLEAN, "title", {"skip": 1}),
        ("Sales in May,,\n,,\n" + CLEAN, "title", {"skip": 1}),
        ("Sales,May 2026,\n" + CLEAN, "title", {"skip": 1}),
        (CLEAN + "Total,8,16\n", "totals row", {"where": "\"order\" <> 'Total'"}),
        (CLEAN + "8 rows exported\n", "fewer fields", None),
        (CLEAN + "5,salt, coarse,1\n", "more fields", None),
        (CLEAN + "5,salt,1,,,x\n", "more fields", None),
        (CLEAN + '5,"salt,1\n6,tea,1\n', "close every quote", None),
        (CLEAN + '"5,salt,1\n6,tea,1\n', "close every quote", None),
        (CLEAN.split("\n", 1)[1], "header=False", None),
        (CLEAN + CLEAN, "repeats its header", None),
        ("", "empty", None),
    ],
)
def test_an_ambiguous_file_gets_a_message_with_the_cause(tmp_path, content, message, remedy):
    with pytest.raises(sqlmine.Error, match=message):
        mine(tmp_path, content)
    if remedy:
        assert singles(mine(tmp_path, content, **remedy)) == ITEMS


def test_no_header(tmp_path):
    (tmp_path / "bare.csv").write_text(CLEAN.split("\n", 1)[1])
    baskets = Baskets.from_rows(tmp_path / "bare.csv", "column0", "column1", header=False)
    assert singles(apriori(baskets, min_count=1)) == ITEMS


@pytest.mark.parametrize("name", ["header", "as_is"])
def test_text_is_not_taken_for_true(tmp_path, name):
    with pytest.raises(sqlmine.Error, match=f"{name} must be True or False, not 'no'"):
        mine(tmp_path, CLEAN, **{name: "no"})


def test_letter_case_and_empty_cells_are_reported(tmp_path):
    notes = mine(tmp_path, CLEAN + "5,Café,1\n6,,1\n").notes
    assert ["letter case" in notes[0], "1 row" in notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("where", "items"),
    [
        ("QTY > 1", {"café", "F"}),
        ("item = '7'", {"7"}),
        ('"order" > 3 -- late', {"1.1", "F"}),
        ("qty like '-%'", {"café"}),
    ],
)
def test_where_sees_numbers_as_numbers(tmp_path, where, items):
    assert set(singles(mine(tmp_path, CLEAN, where=where))) == items


PRICES = """price,cost,code,word,day,k
10,9,1.10,1.10,2026-01-02,a
9,10,1.1,x,2026-01-10,b
7,7.0,7,07,2026-02-01,c
"""


@pytest.mark.parametrize("columns", [None, ["k"]])
@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("price > cost", "a"),
        ("price = cost", "c"),
        ("price > '9'", "a"),
        ("price between '8' and '10'", "ab"),
        ("greatest(price, cost) = price", "ac"),
        ("price + 1 = '11'", "a"),
        ("code = 1.1", "ab"),
        ("code = '1.10'", "a"),
        ("'1.1' = \"Code\"", "b"),
        ("code = '007' or k = 'a'", "a"),
        ("code not in ('1.10', '007')", "bc"),
        ("code = word", "a"),
        ("code::varchar = '1.10'", "a"),
        ("code || k = '1.10a'", "a"),
        ("code = '1.1' and price > 5", "b"),
        ("price = '7' or price > cost", "ac"),
        ("price like '%' and length(code) > 1 and price > cost", "a"),
        ("k <> 'price = ''9'' ' /* cost = ' */ and price < cost", "b"),
        ("day like '2026-01%' and day > date '2026-01-05' and day <> ''", "b"),
    ],
)
def test_where_tells_numbers_from_text_at_each_mention(tmp_path, columns, where, kept):
    (tmp_path / "prices.csv").write_text(PRICES)
    baskets = Baskets.from_columns(tmp_path / "prices.csv", columns, where=where)
    items = singles(apriori(baskets, min_count=1, max_length=1))
    assert {item for item in items if item.startswith("k=")} == {f"k={each}" for each in kept}


FIGURES = """k,qty,code,day,mixed,acct,zip,us,padded,hh,clock,comma,other,utc
a,1,1.10,2024-01-05,9,09,01234,1/5/2024,01/05/2024,9:00,09:00,"1,5","2,5",2024-01-05T10:00Z
b,2,1.1,2024-01-31,10,10,90210,12/1/2023,12/01/2023,10:30,10:30,"10,5","9,5",2024-01-31T10:00Z
c,10,2,2024-02-01,lots,100,10001,10/2/2024,10/02/2024,13:00,13:00,"3,5","3,5",2024-02-01T10:00Z
"""


def kept_figures(tmp_path, where):
    (tmp_path / "figures.csv").write_text(FIGURES)
    baskets = Baskets.from_rows(tmp_path / "figures.csv", "qty", "k", where=where)
    return "".join(sorted(singles(apriori(baskets, min_count=1, max_length=1))))


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("qty > '1.5'", "bc"),
        ("qty >= '1.4'", "bc"),
        ("qty between '1.4' and '9.6'", "b"),
        ("coalesce(qty, '0') + 1 > '2.5'", "bc"),
        ("code / nullif(qty, '0') > 1", "a"),
        ("day < '2024-01-31 12:00'", "ab"),
        ("day between '2024-01-05 12:00' and '2024-02-01'", "bc"),
        ("(code) = '1.10'", "a"),
        ("'1.10' in (code)", "a"),
        ("coalesce(code, '0') = '1.10'", "a"),
        ("nullif(code, '1.10') is null", "a"),
        ("case code when '1.10' then true end", "a"),
        ("(code, qty) in (('1.10', '1'), ('1.10', '2'))", "a"),
        ("concat_ws('-', code, qty) = '1.10-1'", "a"),
        ("concat(upper(k), code) = 'A1.10'", "a"),
        ("format('{}', code) = '1.10'", "a"),
        ("format('{}-{:02d}', code, qty) = '1.10-01'", "a"),
        ("code.length() = 4", "a"),
        ("substr(code, 3, qty + 1) = '10'", "a"),
        ("k > 'a'", "bc"),
        ("mixed <> 'lots' and cast(mixed as int) + 0 > qty * 5 - 1", "ab"),
        ("len(list_filter([2], lambda x: x > qty)) = 1", "a"),
        ("zip between '01000' and '20000'", "ac"),
        ("clock >= '10:00'", "bc"),
        ("utc >= '2024-01-31'", "bc"),
        ("try_cast(mixed as double) > '9'", "b"),
        ("strptime(us, '%m/%d/%Y') >= '2024-01-01'", "ac"),
        ("cast(mixed as string) > '9'", "c"),
    ],
)
def test_where_reads_quoted_values_as_they_are_meant(tmp_path, where, kept):
    assert kept_figures(tmp_path, where) == kept


@pytest.mark.parametrize(
    ("where", "value"),
    [
        ("mixed > '9'", "lots"),
        ("'9' < trim(mixed)", "lots"),
        ("acct between '2' and '20'", "09"),
        ("us >= '2024-01-01'", "1/5/2024"),
        ("us >= '1/1/2024'", "1/5/2024"),
        ("padded >= '01/01/2024'", "01/05/2024"),
        ("hh >= '10:00'", "9:00"),
        ("comma >= other", "10,5"),
        ("clock >= '10:30:00'", "09:00"),
    ],
)
def test_where_does_not_rank_figures_as_text(tmp_path, where, value):
    with pytest.raises(sqlmine.Error, match=f'holds "{value}".*try_cast.*strptime'):
        kept_figures(tmp_path, where)


@pytest.mark.parametrize(
    ("where", "message"), [("code in ('1.10', 2)", "quote all"), ("qty >", "not a valid condition")]
)
def test_an_unclear_where_is_refused(tmp_path, where, message):
    with pytest.raises(sqlmine.Error, match=message):
        kept_figures(tmp_path, where)


@pytest.mark.parametrize("name", ["load", "set", "comment", "date", "größe"])
def test_where_may_start_with_any_column(tmp_path, name):
    found = mine(tmp_path, CLEAN.replace("qty", name), where=f"{name} > '1.5'")
    assert set(singles(found)) == {"café", "F"}


@pytest.mark.parametrize("row", ["free,1,c", "free,free,c"])
def test_where_does_not_rank_spoilt_numbers_as_text(tmp_path, row):
    (tmp_path / "prices.csv").write_text(f"price,cost,k\n10,9,a\n9,10,b\n{row}\n")
    with pytest.raises(sqlmine.Error, match=r'"(price|cost)" holds "free"'):
        apriori(Baskets.from_columns(tmp_path / "prices.csv", where="price > cost"), min_count=1)


def test_files_of_one_glob_may_order_their_columns_differently(tmp_path):
    (tmp_path / "a.csv").write_text("order,item\n1,tea\n")
    (tmp_path / "b.csv").write_text("Item;Order\ntea;2\n")
    assert singles(apriori(Baskets.from_rows(tmp_path, "order", "item"), min_count=1)) == {"tea": 2}


LINES = 'tea\n#jam,"salt, coarse",tea,5" nail\n007,tea\n'


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n"),
        LINES.replace("\n", ",,\n \n,\n"),
        LINES.replace(",t", " ,\xa0t"),
        LINES.replace("\n", "\r"),
    ],
)
def test_lines(tmp_path, content):
    found = mine(tmp_path, content, "baskets.txt")
    assert singles(found) == {"tea": 3, "#jam": 1, "salt, coarse": 1, '5" nail': 1, "007": 1}
    assert found.relation.aggregate("max(support)").fetchall() == [(1,)]


@pytest.mark.parametrize("sep", [";", "\t", " ", "|"])
def test_lines_with_the_wrong_separator(tmp_path, sep):
    content = "a,b\na,c,d\na\n".replace(",", sep)
    with pytest.raises(sqlmine.Error, match="pass sep="):
        mine(tmp_path, content, "baskets.txt", sep=",")
    assert singles(mine(tmp_path, content, "baskets.txt", sep=sep))["a"] == 3


def test_hive_folders_give_columns(tmp_path):
    for year in (2025, 2026):
        (tmp_path / f"year={year}").mkdir()
        (tmp_path / f"year={year}/part.csv").write_text("order,item\n1,tea\n")
    found = apriori(
        Baskets.from_rows(tmp_path, "order", "item", by="year", where="year > 2025"), min_count=1
    )
    assert found.relation.fetchall() == [("2026", ["tea"], 1, 1, 1)]


@pytest.mark.parametrize("kind", ["csv", "parquet"])
@pytest.mark.parametrize(("where", "items"), [(None, {"7": 1}), ("shop is null", {})])
def test_a_null_hive_partition_is_null(tmp_path, con, kind, where, items):
    rows = "select * from (values (1, null), (2, '7')) as sales (basket, shop)"
    con.execute(f"copy ({rows}) to '{tmp_path}' (format {kind}, partition_by shop)")
    found = apriori(Baskets.from_columns(tmp_path, ["basket", "shop"], where=where), min_count=1)
    shops = {item: count for item, count in singles(found).items() if item.startswith("shop=")}
    assert shops == {f"shop={shop}": count for shop, count in items.items()}
    assert "basket=1" in singles(found)


def test_stray_quotes_and_bad_amounts_are_named(tmp_path):
    assert "several lines" in mine(tmp_path, 'order,item\n1,"b\n2,a\n2,c"\n').notes[0]
    for options in ({"value": "qty"}, {"where": "qty > 0"}):
        with pytest.raises(sqlmine.Error, match='"qty" holds "lots"'):
            mine(tmp_path, CLEAN + "5,tea,lots\n", **options)


@pytest.mark.parametrize("cell", ["x" * 200_000, '"' + "a, b\n" * 1_000_000 + '"'], ids=len)
def test_a_large_cell(tmp_path, cell):
    assert singles(mine(tmp_path, CLEAN.replace(",10", f",{cell}"))) == ITEMS


def test_a_long_line(tmp_path):
    long = "x" * 5_000_000
    assert singles(mine(tmp_path, f"a,{long}\na,b\n", "baskets.txt")) == {"a": 2, "b": 1, long: 1}


SALES = "order,item,qty,paid,size\n1,tea,1,2.5,s\n1,jam,2,1,m\n2,tea,3,2,s\n"


def script_of(baskets):
    return apriori(baskets, min_count=1, max_length=1, dry_run=True).sql


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        (SALES.replace("order,item", "item,order"), "header of sales.csv has changed"),
        (SALES.replace("paid", "cost"), "header of sales.csv has changed"),
        (SALES.split("\n", 1)[1], "header of sales.csv has changed"),
        (SALES + '3,"tea,1,1,s\n4,jam,1,1,s\n', "close every quote"),
        (SALES + '3,tea,1,1,"s\n4,jam,1,1,s\n', "close every quote"),
        (SALES + '"3,tea,1,1,s\n4,jam,1,1,s\n', "close every quote"),
        (SALES + '3,tea,1,1,s,"late\n4,jam,1,1,s\n', "close every quote"),
        (SALES + "3,salt, coarse,1,1,s\n", "more fields"),
        (SALES + "3,tea\n", "fewer fields"),
        (SALES + SALES, "repeats its header"),
        (SALES + "Total,,6,5.5,s\n", "totals row"),
        (SALES + "3,tea,1,lots,s\n", '"paid" holds "lots"'),
        (SALES + "3,tea,007,1,s\n", '"qty" is read as double, but it holds "007"'),
        (SALES + "3,tea,1,1,10\n", "cannot be ranked"),
    ],
)
def test_a_script_makes_the_checks_of_a_real_run(tmp_path, con, changed, message):
    (file := tmp_path / "sales.csv").write_text(SALES)
    where = "qty > 0 and size > '1'"
    script = script_of(Baskets.from_rows(file, "order", "item", value="paid", where=where))
    file.write_text(SALES.replace("order,item", '"Order", ITEM') + "3,tea,1.5,1,s\n")
    assert [row[:3] for row in con.execute(script).fetchall()] == [(["tea"], 1, 3), (["jam"], 1, 1)]
    file.write_text(changed)
    with pytest.raises(duckdb.Error, match=message):
        con.execute(script)


def test_a_script_refuses_an_odd_flag(tmp_path, con):
    (file := tmp_path / "flags.csv").write_text("tea,jam\n1,0\n")
    script = script_of(Baskets.from_flags(file))
    file.write_text("tea,jam\n1,maybe\n")
    with pytest.raises(duckdb.Error, match='"jam" holds "maybe"'):
        con.execute(script)


def test_a_condition_that_fails_on_a_value_spares_the_transaction(tmp_path, con):
    con.execute("begin; create table mine as select 1")
    with pytest.raises(sqlmine.Error, match="fails on a value"):
        mine(tmp_path, CLEAN, con=con, where="item = 5")
    con.execute("commit")
    assert con.execute("from mine").fetchall() == [(1,)]


@pytest.mark.parametrize("dry_run", [False, True])
def test_nan_is_missing_among_numbers_only(tmp_path, con, dry_run):
    (file := tmp_path / "rows.csv").write_text("name,b\nNan,1.0\nAl,NaN\n")
    script = apriori(Baskets.from_columns(file), min_count=1, max_length=1, dry_run=dry_run).sql
    items = {row[0][0] for row in con.execute(script).fetchall()}
    assert items == {"name=Nan", "name=Al", "b=1.0"}


def test_tabs_are_trimmed_and_a_row_of_them_is_blank(tmp_path):
    assert singles(mine(tmp_path, CLEAN.replace("007", "\t007\t") + "\t\n")) == ITEMS


@pytest.mark.parametrize("flaw", ["", " ,\n", '7,"two\nlines"\n', "7, padded \n"])
@pytest.mark.parametrize("setting", ["true", "false"])
def test_a_file_that_is_read_in_parts_keeps_its_order(tmp_path, con, flaw, setting):
    """DuckDB gives each thread 32 MB at a time."""
    filler, rows = "x" * 200, 200_000
    body = "".join(f"{at},{filler[at % 2 :]}\n" for at in range(rows))
    (file := tmp_path / "long.csv").write_text(f"n,text\n{body}{flaw}")
    con.execute(f"set preserve_insertion_order = {setting}; set threads = 4")
    found = apriori(Baskets.from_columns(file, ["n"], con=con), min_count=1, max_length=1)
    holding = found.baskets_with(["n=199999"]).relation.fetchall()
    assert (len(found), [row[0] for row in holding]) == (rows, [rows])
