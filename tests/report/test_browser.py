"""Reports in Chromium, used as a reader would use them."""

import csv
import importlib.util
import os
import shutil

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import Baskets

from reading import HOSTILE, ORDERS

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "007"]
PATIENCE = 120_000  # in milliseconds: only a failing test waits so long, however busy the machine
FOOD = ["tea", "STEAK", "green tea", "Crème fraîche"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and importlib.util.find_spec("playwright")):
        reason = "the browser tests need chromium on PATH, and playwright"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, timeout=PATIENCE)


@pytest.fixture
def visit(browser):
    """Open a file. Afterwards the page must have had no error, and have asked for nothing else."""
    pages, problems = [], []

    def opened(file, **settings):
        page = browser.new_page(offline=True, **settings)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda asked: asked.url == file.as_uri() or problems.append(asked.url))
        page.goto(file.as_uri())
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture(scope="module")
def rules():
    baskets = Baskets.from_rows(ORDERS, "order_id", "product", by="store")
    return sqlmine.apriori(baskets, min_support=0.04).rules(min_confidence=0.2)


@pytest.fixture(scope="module")
def report(rules, tmp_path_factory):
    rules.report(file := tmp_path_factory.mktemp("report") / "rules.html")
    return file


def shown(page):
    """The visible cells of each row."""
    return page.locator("#rows tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].filter(cell => cell.checkVisibility())"
        ".map(cell => cell.textContent))"
    )


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def expect_status(page, text):
    page.locator("#status").filter(has_text=text).wait_for()
    settle(page)


def settle(page):
    """Wait out a scroll, which hides the tooltip and moves what is pointed at next."""
    page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done)))")


def test_filters_sorting_the_download_and_back(rules, report, visit):
    page = visit(report)
    everything = shown(page)
    page.fill("[name=item]", "PASTA")
    page.select_option("[name=side]", "antecedent")
    page.get_by_label("store").select_option(label="north")
    page.get_by_label("Lift, at least").press_sequentially("1.25")
    page.get_by_label("How often (%), at least").fill("25")
    page.click("th:has-text('Lift')")
    wanted = rules.relation.filter(
        "'pasta' in antecedent and store = 'north' and lift >= 1.25 and confidence >= 0.25"
    )
    wanted = wanted.select("antecedent, consequent, lift").fetchall()
    heading, *rows = downloaded(page)
    assert 20 < len(wanted) < len(rules)
    assert {(row[1], row[2]): float(row[heading.index("Lift")]) for row in rows} == pytest.approx(
        {(" + ".join(left), " + ".join(right)): lift for left, right, lift in wanted}
    )
    lifts = [float(row[heading.index("Lift")]) for row in rows]
    assert lifts == sorted(lifts, reverse=True)
    page.click("#next")
    assert shown(page)[0][:3] == rows[20][:3]

    page.goto("about:blank")
    page.go_back()
    assert (page.input_value("[name=item]"), shown(page)[0][:3]) == ("PASTA", rows[20][:3])
    for _ in range(7):
        page.go_back()
    expect_status(page, f"1 to 20 of {len(rules):,}")
    assert (page.input_value("[name=item]"), shown(page)) == ("", everything)


def test_one_item_on_each_side(rules, report, visit):
    page = visit(report)
    page.get_by_label("One item on each side").check()
    pairs = rules.filter("len(antecedent) = 1 and len(consequent) = 1")
    assert 0 < len(downloaded(page)) - 1 == len(pairs) < len(rules)


def test_a_chance_is_in_words_and_its_download_in_figures(tmp_path, visit):
    found = sqlmine.affinities(Baskets.from_rows(ORDERS, "order_id", "product"))
    found.report(tmp_path / "r.html")
    page = visit(tmp_path / "r.html")
    heading, first, *_ = downloaded(page)
    (chance,), *_ = found.relation.select("adjusted_p").fetchall()
    assert shown(page)[0][-1] == "under 0.01%"
    assert float(first[heading.index("Chance")]) == pytest.approx(chance, rel=1e-6, abs=0)


def test_marks_findings_and_the_copy_button(rules, report, visit):
    page = visit(report, permissions=["clipboard-read", "clipboard-write"])
    for picture in page.locator("figure").all():
        mark = picture.locator("a").last
        mark.scroll_into_view_if_needed()
        settle(page)
        mark.hover()
        tip = [line.partition(": ")[2] for line in page.inner_text("#tip").split("\n")]
        mark.click()
        expect_status(page, "clicked in a picture")
        assert shown(page) == [tip]
        page.click("#clear")
        expect_status(page, "1 to 20")
    item = page.locator("#findings a").first
    item.click()
    expect_status(page, f" of {len(rules.involving(item.inner_text())):,}")
    page.click("text=The SQL script")
    page.click("[data-copy=script]")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == rules.sql


def test_without_javascript(report, visit):
    plain, scripted = visit(report, java_script_enabled=False), visit(report)
    assert len(shown(plain)) == 200
    assert shown(plain)[:20] == shown(scripted)
    assert plain.locator("#findings li").first.is_visible()
    assert not plain.locator("input:visible, #download:visible").count()
    assert plain.locator("svg a title").count() > 20


def test_a_phone_in_the_dark(report, visit):
    page = visit(report, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    measure = "all => all.map(each => each.getBoundingClientRect())"
    assert max(box["right"] for box in page.locator("#rows td").evaluate_all(measure)) <= 360
    assert min(box["height"] for box in page.locator("svg text").evaluate_all(measure)) >= 6
    assert page.locator("#findings li").first.bounding_box()["y"] < 300
    from matplotlib.image import imread

    for part in ("#findings", "#table", ".picture >> nth=0"):
        page.locator(part).screenshot(path=(shot := report.with_name("shot.png")))
        assert imread(shot)[..., :3].mean() < 0.3


def test_names_stay_text_and_are_found_as_whole_words(tmp_path, visit):
    names = [*HOSTILE, *FORMULAS, *FOOD]
    table = pa.table({"items": [[name, "x"] for name in names] * 2, "=<b>": [HOSTILE[1]] * 30})
    found = sqlmine.apriori(Baskets.from_lists(table, "items", by="=<b>"), min_count=1)
    rules = found.rules(min_confidence=1)
    rules.report(tmp_path / "r.html", title=HOSTILE[0])
    page = visit(tmp_path / "r.html")
    assert sorted(row[1] for row in shown(page)) == sorted(names)
    assert page.title().startswith(HOSTILE[0])
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)

    heading, *rows = downloaded(page)
    assert heading[0] == "'=<b>"
    assert {row[1] for row in rows} == {*HOSTILE, *FOOD, *(f"'{text}" for text in FORMULAS)}

    searches = {"TEA": ["green tea", "tea"], "creme": [FOOD[3]], "抹茶": [HOSTILE[3]], "30": []}
    for words, matches in searches.items():
        page.fill("[name=words]", words)
        assert sorted(row[1] for row in shown(page)) == matches
    page.fill("[name=words]", "")
    for name, match in {"tea": "tea", "creme fraiche": FOOD[3], HOSTILE[0]: HOSTILE[0]}.items():
        page.fill("[name=item]", name)
        assert [row[1] for row in shown(page)] == [match]
    page.fill("[name=item]", "green")
    assert (shown(page), page.locator("#status a").all_inner_texts()) == ([], ["green tea"])
