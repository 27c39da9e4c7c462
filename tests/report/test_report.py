"""Pictures hold the result's numbers; reports work in a browser and keep users' text as text."""

import html
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from matplotlib.text import Text

import sqlmine
from sqlmine import Baskets
from sqlmine.report import labels

from making import FIXTURES

ORDERS = FIXTURES / "orders.csv"
SHAPE = ("--basket", "order_id", "--item", "product")
HOSTILE = [
    "</script><script>document.title='ran'</script>",
    "<img src=x onerror=\"document.title='ran'\"><!--",
    r"$\frac{1$ & {{ 7 * 7 }}",
    "抹茶ラテ",
    "very long name " * 30,
]
KINDS = {
    "rules": ["scatter", "matrix", "network"],
    "segmented": ["scatter", "matrix", "network"],
    "itemsets": ["frequent", "levels"],
    "clusters": ["values", "sizes", "similarity"],
    "profile": ["survivors", "lengths"],
}


@pytest.fixture(scope="module")
def results():
    orders = Baskets.from_rows(ORDERS, "order_id", "product")
    itemsets = sqlmine.apriori(orders, min_support=0.02)
    by_store = Baskets.from_rows(ORDERS, "order_id", "product", by="store", weight="sample_weight")
    groups = (
        "select 'a' || (i % 6) as a, 'b' || (i % 3) as b, 'c' || (i % 3) as c from range(600) t(i)"
    )
    return {
        "itemsets": itemsets,
        "rules": itemsets.rules(min_confidence=0.2),
        "segmented": sqlmine.apriori(by_store, min_support=0.05).rules(min_confidence=0.5),
        "clusters": sqlmine.cactus(sqlmine.Query(groups)),
        "profile": sqlmine.profile(orders),
    }


@pytest.fixture
def hostile(con):
    con.execute(
        'create table t as select ? as items, ? as "<b>" from range(3)', [HOSTILE, HOSTILE[1]]
    )
    baskets = Baskets.from_lists("t", "items", by="<b>", con=con)
    return sqlmine.apriori(baskets, min_count=1, max_length=2).rules(min_confidence=0.5)


@pytest.fixture
def browse(tmp_path):
    """Open a result's report in a frame, and give what a script returns there."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")

    def run(result, script, **options):
        result.report(tmp_path / "report.html", **options)
        (tmp_path / "probe.html").write_text(
            """<meta charset="utf-8"><pre id="out"></pre><script>function probe(page) {
            const all = (selector) => [...page.querySelectorAll(selector)];
            const column = (n) => all(`tbody td:nth-child(${n})`).map((cell) => cell.textContent);
            const search = (text) => {
                all("#search")[0].value = text;
                all("#search")[0].dispatchEvent(new Event("input"));
            };
            out.textContent = JSON.stringify((() => {"""
            + script
            + """})());}</script>
            <iframe src="report.html" onload="probe(this.contentDocument)"></iframe>""",
            encoding="utf-8",
        )
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--allow-file-access-from-files",
            "--dump-dom",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        page = (tmp_path / "probe.html").as_uri()
        command = [chromium, *flags, f"--user-data-dir={tmp_path / 'browser'}", page]
        dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
        return json.loads(html.unescape(re.search('<pre id="out">(.*?)</pre>', dom, re.DOTALL)[1]))

    return run


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text)]


@pytest.mark.parametrize("name", KINDS)
def test_a_report_has_every_picture_and_step(results, name, tmp_path):
    results[name].report(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert page.count("<img ") == len(KINDS[name])
    assert page.count("<details>") == len(results[name].steps)
    assert all(f"<dt>{setting}</dt>" in page for setting in results[name].settings)


@pytest.mark.parametrize(
    ("ending", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_a_picture_is_saved_by_file_ending(results, tmp_path, ending, start):
    figure = results["itemsets"].plot(path=tmp_path / f"x.{ending}", top=2)
    assert (tmp_path / f"x.{ending}").read_bytes().startswith(start)
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_bars_are_the_highest_supports(results):
    itemsets = results["itemsets"]
    figure = itemsets.plot(top=4, where="length = 2")
    pairs = itemsets.relation.filter("length = 2").fetchall()
    assert [bar.get_width() for bar in figure.axes[0].patches] == [row[3] for row in pairs[:4]]
    assert any(f"4 of {len(pairs)} itemsets that meet" in text for text in texts(figure))


def test_matrix_cells_are_their_rules_measures(results):
    axes = (
        results["rules"].plot("matrix", measure="confidence", where="len(consequent) = 1").axes[0]
    )
    rules = results["rules"].relation.select("antecedent, consequent, confidence").fetchall()
    known = {(", ".join(left), ", ".join(right)): value for left, right, value in rules}
    rows, columns = (
        [label.get_text().replace("\n", " ") for label in axis.get_ticklabels()]
        for axis in (axes.yaxis, axes.xaxis)
    )
    assert axes.collections[0].get_array().tolist() == [
        [known.get((row, column)) for column in columns] for row in rows
    ]


def test_cluster_pictures_have_the_clusters_numbers(results):
    clusters = results["clusters"]
    assert [bar.get_width() for bar in clusters.plot("sizes").axes[0].containers[0]] == [200] * 3
    inside, overall = clusters.plot("values", where="cluster = 2").axes[0].containers
    assert [bar.get_width() for bar in inside] == pytest.approx([1, 1, 0.5, 0.5])
    assert [bar.get_width() for bar in overall] == pytest.approx([1 / 3, 1 / 3, 1 / 6, 1 / 6])
    cells = clusters.plot("similarity", attribute="A").axes[0].collections[0].get_array()
    assert cells.compressed().tolist() == [2] * 6


def test_names_are_not_formulas(hostile):
    figure = hostile.plot("network", where="true")
    assert figure._repr_png_()
    assert not any(text.get_parse_math() for text in figure.findobj(Text) if "$" in text.get_text())
    assert any("抹茶ラテ" in text for text in texts(figure))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "pie"}, "one of scatter, matrix, network"),
        ({"kind": "x.png"}, r"plot\(path="),
        ({"path": "x.gif"}, r"\.png, \.svg or \.pdf"),
        ({"path": "no/such/folder.png"}, "Cannot write"),
        ({"top": 3}, "does not take top="),
        ({"kind": "matrix", "top": 0}, "at least 1"),
        ({"measure": "antecedent"}, "measure must be one of"),
        ({"where": "lift < 0"}, "no rules to draw"),
        ({"where": "lfit > 1"}, "lfit"),
    ],
)
def test_bad_requests(results, arguments, message):
    with pytest.raises(sqlmine.Error, match=message):
        results["rules"].plot(**arguments)


def test_results_without_pictures_still_report(results, tmp_path):
    partners = results["rules"].partners()
    with pytest.raises(sqlmine.Error, match="have pictures"):
        partners.plot()
    for result in (partners, results["itemsets"].rules(min_confidence=1, min_lift=1000)):
        result.report(tmp_path / "r.html")
        page = (tmp_path / "r.html").read_text()
        assert "<img " not in page
        assert re.match(r"\d+ \w+", result.to_text())[0] in page


@pytest.mark.parametrize(("name", "pictures"), [("rules", 3), ("clusters", 1)])
def test_loaded_results_report_what_they_can(results, tmp_path, name, pictures):
    results[name].write(tmp_path / "saved.parquet")
    type(results[name]).load(tmp_path / "saved.parquet").report(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert (page.count("<img "), page.count("is left out. Loaded")) == (pictures, 3 - pictures)


def test_without_matplotlib(results, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(sqlmine.Error, match=r"sqlmine\[plot\]"):
        results["rules"].plot()
    results["rules"].report(tmp_path / "r.html")
    assert "The report has no pictures" in (tmp_path / "r.html").read_text()


def test_a_large_report_stays_small_and_says_so(con, tmp_path):
    con.execute("create table t as select ? as items", [[f"{n}{'<' * 200}" for n in range(9)]])
    rules = sqlmine.apriori(Baskets.from_lists("t", "items", con=con), min_count=1).rules(
        min_confidence=1
    )
    rules.report(tmp_path / "r.html")
    assert (tmp_path / "r.html").stat().st_size < 10**7
    assert f"of {len(rules):,} rules, in the result's order" in (tmp_path / "r.html").read_text()


def test_command_line(cli, tmp_path):
    mine = ("itemsets", ORDERS, *SHAPE, "--top-k", 5, "--report")
    assert cli(*mine, tmp_path / "r.html")[0] == 0
    assert "5 itemsets" in (tmp_path / "r.html").read_text()
    for name, message in (("r.pdf", "in .html"), ("no/r.html", "there is no folder")):
        code, _, err = cli("itemsets", "absent.csv", *mine[2:], tmp_path / name)
        assert (code, message in err) == (1, True)


def test_search_sort_and_pages_in_a_browser(results, browse):
    seen = browse(
        results["rules"],
        """const counts = () => column(3).map(Number);
        const seen = {pictures: all("img").map((image) => image.naturalWidth > 0)};
        all("th button")[2].click(); seen.down = counts();
        all("#next")[0].click(); seen.next = counts();
        all("th button")[2].click(); seen.up = counts();
        search("BASIL pasta"); seen.status = all("#status")[0].textContent;
        return seen;""",
    )
    rules = results["rules"].relation.fetchall()
    counts = sorted(rule[2] for rule in rules)
    assert seen["pictures"] == [True] * 3
    assert (seen["up"], seen["down"] + seen["next"]) == (counts[:25], counts[::-1][:50])
    matches = sum({"basil", "pasta"} <= {*rule[0], *rule[1]} for rule in rules)
    assert matches
    assert seen["status"].endswith(f" of {matches:,}")


def test_hostile_names_stay_text_in_a_browser(hostile, browse):
    seen = browse(
        hostile,
        """return {title: page.title, cells: column(2).join(), header: all("th")[0].textContent,
        elements: all("script, img, b").length, drawn: all("img").every((i) => i.naturalWidth > 0)};""",
        title=HOSTILE[0],
    )
    assert all(name in seen["cells"] for name in HOSTILE)
    assert seen["title"].startswith(HOSTILE[0])
    assert (seen["header"], seen["elements"], seen["drawn"]) == ("<b>", 5, True)


def test_a_commands_report_speaks_of_options(cli, tmp_path):
    command = ("clusters", ORDERS, "--columns", "product,revenue", "--where", "store = 'north'")
    assert cli(*command, "--report", tmp_path / "r.html")[0] == 0
    header = html.unescape((tmp_path / "r.html").read_text().split("<main>")[0])
    settings = dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", header))
    assert settings["source"] == str(ORDERS)
    assert (settings["--columns"], settings["--where"]) == ("product,revenue", "store = 'north'")
    assert settings["--min-share"] == "0.01"
    assert "See --bins to" in header


def test_a_report_names_its_files_and_explains_the_measures(results, tmp_path):
    results["rules"].report(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert "<dt>source</dt><dd>orders.csv</dd>" in page
    assert "<dfn>Lift</dfn>" in page


@pytest.mark.parametrize("kind", ["frequent", "matrix", "network"])
def test_long_names_keep_the_part_that_differs(con, kind):
    coffee = "Organic Fair-Trade Single Origin Whole Bean Dark Roast Coffee from {}" + " bag" * 12
    items = [coffee.format(land) for land in ("Kenya", "Peru")]
    stores = [f"Manchester Piccadilly {side} Station Kiosk" for side in ("North", "South")]
    con.execute("create table t as select ? as items, unnest(?) as store", [items, stores])
    found = sqlmine.apriori(Baskets.from_lists("t", "items", by="store", con=con), min_count=1)
    drawn = texts((found if kind == "frequent" else found.rules(min_confidence=1)).plot(kind))
    for store in ("North", "South"):
        for land in ("Kenya", "Peru"):
            assert any(store in text and land in text for text in drawn)


def test_no_two_names_share_a_label():
    names = [f"{'x' * 50}{a}{'y' * 50}{b}{'z' * 50}" for a in "ab" for b in "cd"]
    assert len(set(labels.apart(names, 20).values())) == 4


def test_similar_ranges_are_drawn_in_order():
    rows = sqlmine.Query("select range * 1.5 as x, range // 200 as y from range(400)")
    clusters = sqlmine.cactus(rows, bins=8)
    names = clusters.plot("similarity", attribute="x").axes[0].get_yticklabels()
    assert [name.get_text() for name in names] == clusters._fitted.columns["x"].labels


def test_the_networks_headings_stay_apart_between_long_names(hostile):
    figure = hostile.plot("network")
    figure._repr_png_()
    left, right = (text.get_window_extent() for text in figure.axes[0].texts)
    assert left.x1 < right.x0


def test_a_command_sets_the_title_and_the_rows(cli, tmp_path):
    mine = ("itemsets", ORDERS, *SHAPE, "--top-k", 5, "--report-title", "May", "--report-rows", 2)
    assert cli(*mine, "--report", tmp_path / "r.html")[0] == 0
    page = (tmp_path / "r.html").read_text()
    assert "<h1>May</h1>" in page
    assert "2 of 5 itemsets" in page
    assert "go with --report" in cli(*mine)[2]
