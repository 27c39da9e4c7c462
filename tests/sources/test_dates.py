"""Dates in files, however they are written."""

import json
from datetime import datetime, timedelta

import pytest

import sqlmine
from sqlmine import Baskets, Clusters, apriori, cactus

from making import counts

DAYS = [datetime(2025, 1, 2, 9, 30) + timedelta(days=3 * at) for at in range(120)]


def members(folder, layout, days=DAYS, name="members.csv"):
    rows = [
        ("old" if at < len(days) / 2 else "new", f"{day:{layout}}") for at, day in enumerate(days)
    ]
    if name.endswith(".csv"):
        text = "kind;since\n" + "".join(";".join(row) + "\n" for row in rows)
    else:
        text = json.dumps([{"kind": kind, "since": since} for kind, since in rows])
    (folder / name).write_text(text)
    return folder / name


def binned(file):
    return counts(apriori(Baskets.from_columns(file, bins=4), min_count=1))


@pytest.mark.parametrize(
    "layout",
    ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%-m/%-d/%y", "%Y/%m/%d", "%d-%b-%Y", "%B %-d, %Y"],
)
def test_dates_are_binned_as_iso_dates_are(tmp_path, layout):
    assert binned(members(tmp_path, layout)) == binned(members(tmp_path, "%Y-%m-%d"))


@pytest.mark.parametrize(
    "layout", ["%d/%m/%Y %H:%M", "%-m/%-d/%Y %-I:%M:%S %p", "%Y-%m-%dT%H:%M:%SZ"]
)
def test_times_are_binned_too_and_in_json(tmp_path, layout):
    expected = binned(members(tmp_path, "%Y-%m-%d %H:%M"))
    assert len(expected) == 10
    assert binned(members(tmp_path, layout)) == expected
    assert binned(members(tmp_path, layout, name="members.json")) == expected


def test_saved_clusters_read_new_dates_in_the_order_that_they_learnt(tmp_path, con):
    file = members(tmp_path, "%d/%m/%Y")
    cactus(file, bins=2).write(tmp_path / "clusters.parquet")
    clusters = Clusters.load(tmp_path / "clusters.parquet")
    (new := tmp_path / "new.csv").write_text(
        "kind,since\nold,11/02/2025\nold,02/11/2025\nnew,2025-11-02\nold,11/02/25\n"
    )
    labels = [row[-1] for row in clusters.assign(new).relation.fetchall()]
    assert [label is not None for label in labels] == [True, False, True, False]
    for count, condition in clusters.relation.project("count, predicate").fetchall():
        rows = f"select count(*) from read_csv('{file}', all_varchar = true) where {condition}"
        assert con.execute(rows).fetchall() == [(count,)]


def test_an_uncertain_order_is_named_as_the_cause(tmp_path):
    days = [datetime(2025, month, day) for month in range(1, 13) for day in range(1, 13)]
    file = members(tmp_path, "%d/%m/%Y", days)
    cause = "whether the day or the month comes first"
    assert cause in " ".join(cactus(file).notes)
    assert cause in " ".join(apriori(Baskets.from_columns(file, bins=4), min_count=2).notes)
    with pytest.raises(sqlmine.Error, match=cause):
        cactus(file, bins={"since": 4})


@pytest.mark.parametrize("odd", ["12/31/2025", "31/12/25"])
def test_dates_written_in_two_ways_are_not_guessed_at(tmp_path, odd):
    file = members(tmp_path, "%d/%m/%Y")
    file.write_text(file.read_text() + f"new;{odd}\n")
    assert "not all written in one usual way" in " ".join(cactus(file).notes)
