"""Workbooks, packed files and Parquet under any name. openpyxl makes and reads the workbooks."""

from datetime import date, datetime

import openpyxl
import pytest

import sqlmine
from sqlmine import Baskets, Query, apriori, cactus

from making import counts

SALES = [("sale", "ware"), (1, "oats"), (1, "007"), (2, "oats"), (2, 12), (3, 1.5), (3, "a;b")]
ITEMS = {("oats",): 2, ("007",): 1, ("12",): 1, ("1.5",): 1, ("a;b",): 1}


def workbook(path, merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(path)
    return path


def mine(source, **reading):
    return apriori(Baskets.from_rows(source, "sale", "ware", **reading), min_count=1, max_length=1)


def test_a_sheet_is_read_as_its_csv_would_be(tmp_path):
    found = mine(workbook(tmp_path / "a.xlsx", empty=[], sales=[(), *SALES, (), (None, " ")]))
    assert (counts(found), found.notes) == (ITEMS, [])


def test_other_sheets_are_named_and_can_be_picked(tmp_path, cli):
    file = workbook(tmp_path / "a.xlsx", May=SALES[:2], June=SALES)
    assert 'not "June"' in mine(file).notes[0]
    assert counts(mine(file, sheet="June")) == ITEMS
    keys = ["--basket", "sale", "--item", "ware", "--min-count", 1]
    assert "a;b" in cli("itemsets", file, *keys, "--sheet", "June")[1]
    with pytest.raises(sqlmine.Error, match='Did you mean "June"'):
        mine(file, sheet="june")
    with pytest.raises(sqlmine.Error, match="no workbook"):
        mine(Query("select 1 as sale, 2 as ware"), sheet="June")


def test_merged_cells_fill_down_and_a_title_is_named(tmp_path):
    rows = [("Sales in May",), *SALES]
    file = workbook(tmp_path / "a.xlsx", ["A1:B1", "A3:A4", "A5:A6"], sales=rows)
    with pytest.raises(sqlmine.Error, match="looks like a title"):
        mine(file)
    assert counts(mine(file, skip=1)) == ITEMS


def test_cells_keep_the_values_that_they_show(tmp_path):
    row = (date(2026, 1, 31), datetime(2026, 1, 31, 9, 30), True, 0.1 + 0.2, 4006381333931, "#N/A")
    file = workbook(tmp_path / "a.xlsx", rows=[tuple("abcdef"), row])
    found = apriori(Baskets.from_columns(file), min_count=1, max_length=1)
    expected = ["a=2026-01-31", "b=2026-01-31 09:30:00", "c=True", "d=0.3", "e=4006381333931"]
    assert sorted(item for (item,) in counts(found)) == expected


def test_a_folder_of_workbooks_passes_over_excels_lock_file(tmp_path):
    workbook(tmp_path / "a.xlsx", sales=SALES[:3])
    workbook(tmp_path / "b.xlsx", sales=SALES[:1] + SALES[3:])
    (tmp_path / "~$a.xlsx").write_bytes(b"\x05owner")
    assert counts(mine(tmp_path)) == counts(mine(tmp_path / "*.xlsx")) == ITEMS


def test_a_broken_workbook_is_named(tmp_path):
    (tmp_path / "a.xlsx").write_text("sale,ware\n1,oats\n")
    with pytest.raises(sqlmine.Error, match=r"a\.xlsx as a workbook"):
        mine(tmp_path / "a.xlsx")


def cells(path):
    return list(openpyxl.load_workbook(path).active.iter_rows())


def test_a_written_sheet_has_plain_lists_and_no_formulas(tmp_path):
    rows = """select * from (values
        (1, '=1+1', '=A1', 12345678901234567, date '2026-01-31'),
        (1, 'salt, fine', '=A1', 12345678901234567, date '2026-01-31')) as t (sale, ware, "@shop", id, day)"""
    baskets = Baskets.from_rows(Query(rows), "sale", "ware", by=["@shop", "id", "day"])
    for _ in range(2):  # the second replaces the first
        apriori(baskets, min_count=1, min_length=2).rules(min_confidence=1).write(
            tmp_path / "r.xlsx"
        )
    apriori(baskets, min_count=1, min_length=2).write(tmp_path / "i.xlsx")
    assert [[cell.value for cell in row] for row in cells(tmp_path / "i.xlsx")] == [
        ["@shop", "id", "day", "items", "length", "count", "support"],
        ["=A1", "12345678901234567", datetime(2026, 1, 31), '=1+1, "salt, fine"', 2, 1, 1],
    ]
    written = cells(tmp_path / "r.xlsx")
    assert len(written) == 3
    assert "f" not in {cell.data_type for row in written for cell in row}


def test_clusters_are_written_in_words_and_never_over_their_source(tmp_path):
    file = workbook(
        tmp_path / "a.xlsx", rows=[("tier", "way"), *[("gold", "app"), ("base", "till")] * 40]
    )
    clusters = cactus(file)
    clusters.write(tmp_path / "c.xlsx")
    assert "tier: gold; way: app" in {c.value for row in cells(tmp_path / "c.xlsx") for c in row}
    with pytest.raises(sqlmine.Error, match="is an input"):
        clusters.write(file)


def test_more_rows_than_a_sheet_holds_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlmine.results.writing.MOST_ROWS", 4)
    with pytest.raises(sqlmine.Error, match="this result has 5"):
        mine(workbook(tmp_path / "a.xlsx", sales=SALES)).write(tmp_path / "out.xlsx")
    assert [file.name for file in tmp_path.iterdir()] == ["a.xlsx"]


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("a.csv.zst", "format csv, compression zstd"),
        ("a.jsonl.zst", "format json, compression zstd"),
        *((name, "format parquet") for name in ("000000_0", "a.snappy", "a.csv", "a.parquet.gzip")),
    ],
)
def test_packed_files_and_parquet_under_any_name(tmp_path, con, monkeypatch, name, how):
    con.execute(f"copy (select 1 as sale, 'oats' as ware) to '{tmp_path / name}' ({how})")
    monkeypatch.chdir(tmp_path)
    for source in (name, tmp_path, f"./{name[0]}*"):
        assert counts(mine(source)) == {("oats",): 1}
