"""What a report holds: its rows, pictures and SQL, in under 10 MB."""

import html
import itertools
import re
import sys

import duckdb
import pytest

import sqlmine
from sqlmine import Baskets

from reading import ORDERS, SHAPE, data_of, page_of, text_of

KINDS = {"rules": 3, "segmented": 3, "itemsets": 2, "clusters": 3, "profile": 2}


@pytest.mark.parametrize("name", KINDS)
def test_findings_come_first_and_settings_last(results, name, tmp_path):
    page = page_of(results[name], tmp_path)
    assert re.findall(r'<section id="(\w+)"', page) == ["findings", "table", "pictures", "workings"]
    assert page.count("<figure ") == KINDS[name]
    assert all(f"<dt>{setting}</dt>" in page for setting in results[name].settings)
    assert "<details open" not in page
    read = text_of(page[page.index("<body>") : page.index('<section id="workings"')])
    assert not re.findall("antecedent|consequent|\N{ELEMENT OF}", read)


def rules_in(page):
    data = data_of(page)
    names = [column["name"] for column in data["columns"]]
    rows = [dict(zip(names, cells, strict=True)) for _, *cells in data["rows"]]
    items = lambda places: tuple(data["items"][at] for at in places)  # noqa: E731
    return [(items(row["antecedent"]), items(row["consequent"]), row["store"]) for row in rows]


def test_a_short_table_has_the_best_that_it_claims(tmp_path):
    baskets = Baskets.from_rows(ORDERS, "order_id", "product", by="store")
    rules = sqlmine.apriori(baskets, min_support=0.01).rules(min_confidence=0.05)
    page = page_of(rules, tmp_path, rows=600)
    kept = set(rules_in(page))
    assert len(kept) == 600 < len(rules) / 4
    claim = r"top (\d+) overall, the top (\d+) of every segment and the top (\d+) of every item"
    overall, a_segment, an_item = map(int, re.search(claim, page).groups())
    assert f"the other {len(rules) - 600:,}." in page
    rows = rules.relation.select(
        "antecedent, consequent, store, confidence, lift, count"
    ).fetchall()
    items = {item for row in rows for item in row[0]}
    for measure in (3, 4, 5):
        ranked = [(tuple(r[0]), tuple(r[1]), r[2]) for r in sorted(rows, key=lambda r: -r[measure])]
        assert kept >= set(ranked[:overall])
        for store in {row[2] for row in rows}:
            assert kept >= set([row for row in ranked if row[2] == store][:a_segment])
        for item in items:
            for side in (0, 1):
                assert kept >= set([row for row in ranked if item in row[side]][:an_item])
    numbers = {row[0] for row in data_of(page)["rows"]}
    assert numbers >= set(map(int, re.findall(r'href="#\?row=(\d+)"', page)))


def test_the_network_has_no_mirror_images(results, tmp_path):
    network = page_of(results["rules"], tmp_path).split("<figure")[-1]
    sides = re.findall("<title>If a basket has: (.*)\nIt also has: (.*)\n", network)
    sets = [{*left.split(" + "), *right.split(" + ")} for left, right in sides]
    assert len(sets) >= 5
    assert all(len(one & other) < 2 for one, other in itertools.combinations(sets, 2))


def test_the_table_opens_without_repeats_unless_it_was_sorted(results, tmp_path):
    rules = results["segmented"]
    rows = rules.relation.select("antecedent, consequent, store").fetchall()
    in_order = [(tuple(left), tuple(right), store) for left, right, store in rows]
    shown = rules_in(page_of(rules, tmp_path))
    assert sorted(shown) == sorted(in_order)
    sets = [{*left, *right} for left, right, _ in shown[:8]]
    assert all(len(one & other) < 2 for one, other in itertools.combinations(sets, 2))
    assert shown[20:] == [row for row in in_order if row not in shown[:20]]
    assert rules_in(page_of(rules.sort("store"), tmp_path)) == in_order


def test_a_short_table_keeps_the_order_asked_for_and_admits_gaps(results, tmp_path):
    rules = results["segmented"].sort("lift")
    page = page_of(rules, tmp_path, rows=12)
    antecedent, consequent, store = rules.relation.select(
        "antecedent, consequent, store"
    ).fetchall()[0]
    assert rules_in(page)[0] == (tuple(antecedent), tuple(consequent), store)
    assert "no room for the best of every segment or of every item" in page


@pytest.mark.parametrize("letters", [200, 5_000])
def test_long_names_in_many_rules_stay_under_10_mb(con, tmp_path, letters):
    con.execute("create table t as select ? as items", [[f"{n}{'<' * letters}" for n in range(7)]])
    found = sqlmine.apriori(Baskets.from_lists("t", "items", con=con), min_count=1)
    page = page_of(found.rules(min_confidence=1), tmp_path, rows=10**9, title="&" * 10**7)
    assert len(page.encode()) < 10**7
    assert len(data_of(page)["rows"]) == 3**7 - 2**8 + 1


def test_wide_rows_are_left_out_and_the_page_says_so(con, tmp_path):
    con.execute("create table t as select i || repeat('<', 900) as item from range(3000) t(i)")
    con.execute("create view v as select 1 as basket, item from t")
    found = sqlmine.apriori(
        Baskets.from_rows("v", "basket", "item", con=con), min_count=1, max_length=1
    )
    page = page_of(found, tmp_path)
    assert len(page.encode()) < 10**7
    assert f"This table has {len(data_of(page)['rows']):,} of 3,000 itemsets" in page


def sql_in(page, name):
    return text_of(re.search(f'<pre id="{name}"[^>]*>(.*?)</pre>', page, re.DOTALL)[1])


def test_the_script_and_the_plain_sql_run_alone(tmp_path):
    orders = Baskets.from_rows(ORDERS, "order_id", "product")
    rules = sqlmine.apriori(orders, min_support=0.1, max_length=2).rules(min_confidence=0.5)
    page = page_of(rules, tmp_path)
    assert sql_in(page, "script") == rules.sql
    assert duckdb.connect().execute(sql_in(page, "script")).fetchall() == rules.relation.fetchall()
    assert len(duckdb.connect().execute(sql_in(page, "plain")).fetchall()) == len(rules)
    slowest = max(rules.steps, key=lambda step: step.seconds)
    assert re.search("<td>([^<,]*)[^<]* <mark>slowest", page)[1] == slowest.name.replace("_", " ")
    assert ('<mark title="The slowest step">' in page) == (slowest.selects[0] in rules.sql)


def test_a_script_is_whole_or_absent(results, tmp_path):
    page = page_of(results["rules"].filter(f"lift > 1 /* {'x' * 10**6} */"), tmp_path)
    assert "too long for this page; result.sql gives it" in page
    assert '<pre id="script"' not in page


def test_results_without_pictures_still_report(results, tmp_path):
    partners = results["rules"].partners()
    with pytest.raises(sqlmine.Error, match="have pictures"):
        partners.plot()
    for result in (partners, results["itemsets"].rules(min_confidence=1, min_lift=1000)):
        result.report(tmp_path / "r.html")
        page = (tmp_path / "r.html").read_text()
        assert "<figure " not in page
        assert re.match(r"\d+ \w+", result.to_text())[0] in page


@pytest.mark.parametrize(("name", "pictures"), [("rules", 3), ("clusters", 1)])
def test_loaded_results_report_what_they_can(results, tmp_path, name, pictures):
    results[name].write(tmp_path / "saved.parquet")
    type(results[name]).load(tmp_path / "saved.parquet").report(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert (page.count("<figure "), page.count("is left out. Loaded")) == (pictures, 3 - pictures)


def test_without_matplotlib(results, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(sqlmine.Error, match=r"sqlmine\[plot\]"):
        results["rules"].plot()
    results["rules"].report(tmp_path / "r.html")
    assert "The report has no pictures" in (tmp_path / "r.html").read_text()


def test_command_line(cli, tmp_path):
    mine = ("itemsets", ORDERS, *SHAPE, "--top-k", 5, "--report")
    assert cli(*mine, tmp_path / "r.html")[0] == 0
    assert "5 itemsets" in (tmp_path / "r.html").read_text()
    for name, message in (("r.pdf", "in .html"), ("no/r.html", "there is no folder")):
        code, _, err = cli("itemsets", "absent.csv", *mine[2:], tmp_path / name)
        assert (code, message in err) == (1, True)


def test_a_command_sets_the_title_and_the_rows(cli, tmp_path):
    mine = ("itemsets", ORDERS, *SHAPE, "--top-k", 5, "--report-title", "May", "--report-rows", 2)
    assert cli(*mine, "--report", tmp_path / "r.html")[0] == 0
    page = (tmp_path / "r.html").read_text()
    assert "<h1>May</h1>" in page
    assert "2 of 5 itemsets" in page
    assert "go with --report" in cli(*mine)[2]


def test_a_commands_report_speaks_of_options(cli, tmp_path):
    command = ("clusters", ORDERS, "--columns", "product,revenue", "--where", "store = 'north'")
    assert cli(*command, "--report", tmp_path / "r.html")[0] == 0
    header = html.unescape((tmp_path / "r.html").read_text())
    settings = dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", header))
    assert settings["source"] == str(ORDERS)
    assert (settings["--columns"], settings["--where"]) == ("product,revenue", "store = 'north'")
    assert settings["--min-share"] == "0.01"
    assert "See --bins to" in header
