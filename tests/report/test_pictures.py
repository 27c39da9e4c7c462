"""Pictures hold the result's numbers, and keep users' text as text."""

from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

import sqlmine
from sqlmine import Baskets
from sqlmine.report import labels

from reading import HOSTILE


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text)]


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


@pytest.mark.parametrize("kind", ["scatter", "matrix", "network"])
def test_a_saved_svg_has_tooltips_and_no_links(hostile, tmp_path, kind):
    hostile.plot(kind, tmp_path / "x.svg")
    elements = list(ElementTree.parse(tmp_path / "x.svg").iter())
    tips = [each.text for each in elements if each.tag.endswith("}title")]
    assert tips
    assert all(HOSTILE[1] in tip and "How often: 100%" in tip for tip in tips)
    assert not [each for each in elements if each.tag.endswith(("}a", "}script", "}img"))]
