"""Segments: the fit against NumPy, and what a user is promised."""

import json
import random
import re
from collections import Counter
from itertools import pairwise

import duckdb
import numpy as np
import pytest
from cluster_helpers import K, connection_with

import sqlmine
from sqlmine import Error, Query, Segments, generate
from sqlmine.clusters.segments import em
from sqlmine.clusters.segments.options import SegmentOptions
from sqlmine.clusters.segments.start import start_classes
from sqlmine.clusters.table import encode
from sqlmine.engine import Run, engine_for
from sqlmine.sources.source import Source


def planted(rows=400, kept=0.8):
    """Each row's true segment, and rows that mostly have its letter, with gaps."""
    rng = random.Random(0)
    truth = rng.choices("abc", [5, 3, 2], k=rows)
    noise = [*"abcx", None]
    return truth, [
        tuple(s if rng.random() < kept else rng.choice(noise) for _ in range(5)) for s in truth
    ]


@pytest.fixture(scope="module")
def fitted():
    con = connection_with(planted()[1])
    return con, sqlmine.segment("t", con=con)


def rows_of(result):
    return result.relation.fetchall()


def sizes(assignment):
    return Counter(row[-2] for row in rows_of(assignment))


def test_planted_segments_are_found(fitted):
    con, found = fitted
    labelled = found.assign("t")
    pairs = Counter(zip(planted()[0], (row[-2] for row in rows_of(labelled)), strict=True))
    assert len(found) == 3
    assert pairs["a", 1] + pairs["b", 2] + pairs["c", 3] >= 390
    assert all(1 / 3 < row[-1] <= 1 for row in rows_of(labelled))
    assert found.fits.filter("chosen").select("k").fetchall() == [(3,)]
    assert con.execute(labelled.sql).fetchall() == rows_of(labelled)


def test_counts_descriptions_and_profiles_are_those_of_the_labelled_rows(fitted):
    con, found = fitted
    found.assign("t").write(table="labelled", replace=True)
    for number, count, share, _, predicate, precision, recall in rows_of(found):
        [(size, matched, hits, with_a)] = con.sql(f"""
            select count_if(segment = {number}), count_if({predicate}),
                count_if(segment = {number} and {predicate}), count_if(segment = {number} and c0 = 'a')
            from labelled
        """).fetchall()
        assert (count, share, precision, recall) == (size, size / 400, hits / matched, hits / size)
        assert min(precision, recall) > 0.7
        mark = found.profiles.filter(f"segment = {number} and attribute = 'c0' and value = 'a'")
        assert mark.select("share").fetchall() == [(with_a / size,)]


def test_each_pass_agrees_with_numpy_and_the_likelihood_never_falls():
    rows = planted(kept=0.5)[1]
    values = sorted({(at, v) for row in rows for at, v in enumerate(row) if v is not None})
    has = np.array([[row[at] == v for at, v in values] for row in rows], float)
    same_column = np.array([[a == b for b, _ in values] for a, _ in values], float)
    share = has.sum(0) / (has.sum(0) @ same_column)
    con = connection_with(rows)

    def counts_of(classes):
        columns = ", ".join(f"n{number} / 1e6" for number in classes.numbers)
        return np.array(
            con.sql(f"select {columns} from {classes.counts} order by value").fetchall()
        )

    with Run(engine_for(con)) as run:
        table = encode(run, Source.of("t", con=con), None, 4, always_merged=True)
        sample, classes = start_classes(run, table, SegmentOptions.of(None, None, 0))
        expected, likelihoods = counts_of(classes), []
        for _ in range(8):
            size, counts = expected[0], expected[1:]
            joint = (size + 1) * np.exp(
                has @ np.log((counts + share[:, None]) / (same_column @ counts + 1))
            )
            members = joint / joint.sum(1, keepdims=True)
            expected = np.vstack([members.sum(0), has.T @ members])
            classes, likelihood = em.one_pass(run, sample, classes)
            assert counts_of(classes) == pytest.approx(expected, abs=0.01)
            assert likelihood == pytest.approx(np.log(joint.sum(1)).sum(), abs=0.05)
            likelihoods.append(likelihood)
    assert all(before < after for before, after in pairwise(likelihoods))


def test_the_fit_of_one_segment_is_that_of_independent_columns(fitted):
    columns = [Counter(filter(None, column)) for column in zip(*planted()[1], strict=True)]
    expected = sum(n * np.log(n / column.total()) for column in columns for n in column.values())
    [(likelihood,)] = fitted[1].fits.filter("k = 1").select("log_likelihood").fetchall()
    assert likelihood == pytest.approx(expected, abs=0.1)


def test_row_order_threads_and_weights_for_repeats_change_nothing(monkeypatch):
    monkeypatch.setattr("sqlmine.clusters.segments.start._SAMPLE_ROWS", 300)
    rows = [(*row[:4], 100 + at % 7 * 3 + at % 20) for at, row in enumerate(planted(200)[1])]
    rows += rows[:50] * 4
    results = []
    for threads, select, weight in (
        (1, "* from t", None),
        (4, "*, count(*) n from t group by all", "n"),
    ):
        con = connection_with(random.Random(threads).sample(rows, len(rows)))
        con.execute(f"set threads = {threads}; alter table t alter c4 type int")
        found = sqlmine.segment(Query(f"select {select}"), weight=weight, con=con)
        results.append((rows_of(found), found.fits.fetchall(), found.profiles.fetchall()))
    assert results[0] == results[1]
    assert sizes(found.assign("t")) == {row[0]: row[1] for row in rows_of(found)}


@pytest.mark.parametrize("k", [1, 7])
def test_k_gives_exactly_that_many(k):
    con = connection_with([(*row, at % 2, at % 3) for at, row in enumerate(K * 12)])
    found = sqlmine.segment("t", k=k, con=con)
    assert sorted(sizes(found.assign("t")).items()) == [row[:2] for row in rows_of(found)]
    assert len(found) == k


def test_noise_is_one_segment_and_says_so():
    found = sqlmine.segment(Query(generate.clusters(1500, attributes=5, domain=6, planted=0).sql))
    assert rows_of(found) == [(1, 1500, 1, {}, "true", 1, 1)]
    assert "look independent" in found.notes[-1]


def test_k_on_noise_says_that_the_segments_may_be_chance():
    noise = Query(generate.clusters(300, attributes=3, domain=3, planted=0).sql)
    assert "only by chance" in sqlmine.segment(noise, k=2).notes[-1]


def test_segments_that_overlap_are_not_taken_for_noise():
    rng = random.Random(0)
    truth = rng.choices("abc", k=3000)
    rows = [[s if rng.random() < 0.5 else rng.choice("abc") for _ in range(5)] for s in truth]
    found = sqlmine.segment("t", con=connection_with(rows))
    pairs = Counter(zip(truth, (row[-2] for row in rows_of(found.assign("t"))), strict=True))
    assert (len(found), found.notes) == (3, [])
    assert sum(count for _, count in pairs.most_common(3)) > 0.8 * len(rows)


def test_names_last_through_saving_and_loading(fitted, tmp_path):
    con, found = fitted
    named = found.rename({1: "O'Neil's"}).rename({"2": "b"})
    named.write(tmp_path / "saved.parquet")
    loaded = Segments.load(tmp_path / "saved.parquet", con=con)
    assert rows_of(loaded) == rows_of(named)
    assert sizes(loaded.assign("t")) == {row[0]: row[1] for row in rows_of(named)}
    assert [row[0] for row in rows_of(loaded)] == ["O'Neil's", "b", "3"]
    assert [row[0] for row in rows_of(found)] == [1, 2, 3]
    strange = Query("select 'new' c0, null c1, null c2, null c3, null c4, 1 as probability")
    [(*_, name, probability)] = rows_of(loaded.assign(strange))
    assert (name, probability) == ("O'Neil's", pytest.approx(0.5, abs=0.06))
    for names, message in [({9: "x"}, "no segment"), ({1: "2"}, "same name"), ({1: 5}, "be text")]:
        with pytest.raises(Error, match=message):
            found.rename(names)


def test_some_of_the_segments_cannot_label(fitted, tmp_path):
    first = fitted[1].head(2)
    first.write(tmp_path / "part.parquet")
    for attempt in (lambda: first.assign("t"), lambda: Segments.load(tmp_path / "part.parquet")):
        with pytest.raises(Error, match="segments are missing"):
            attempt()


def test_nothing_saved_or_shown_has_a_rare_value(tmp_path):
    con = duckdb.connect()
    con.execute("""
        create table t as select i % 3 as plan, i % 3 as channel, i % 3 as shop,
            'person' || hash(i) % 40 || '@a.org' as email, 'person' || hash(i + 1) % 900 as partner,
            if(i % 200 = 0, 'secret', 'usual') as diagnosis
        from range(3000) as ids (i)
    """)
    found = sqlmine.segment("t", con=con).rename({1: "<b>"})
    found.write(table="saved")
    found.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert {"email", "partner", "diagnosis"} <= set(found.columns)
    assert list(sizes(found.assign("t")).values()) == [1000] * 3
    assert all(words in page for words in ("What sets each segment apart", "How many segments"))
    for text in (str(con.sql("from saved").fetchall()), page):
        assert not re.findall(r"person\d|secret", text)


@pytest.mark.parametrize(
    ("select", "options", "message"),
    [
        ("*", {"k": 0}, "k must be"),
        ("*", {"k": 31}, "at most 30"),
        ("*", {"k": 3}, "differ too little"),
        ("*", {"seed": -1}, "seed must be"),
        ("c0, 1 as one", {}, "Fewer than two columns"),
        ("*, 0 as w", {"weight": "w"}, "no rows"),
        ("*, 0.5 as w", {"weight": "w"}, '"w" has 0.5'),
        ("*, null as w", {"weight": "w"}, "has a gap"),
        ("*, 1 as w", {"weight": "w", "columns": ["c0", "w"]}, "is the weight"),
    ],
)
def test_bad_input(select, options, message):
    with pytest.raises(Error, match=message):
        sqlmine.segment(Query(f"select {select} from t"), con=connection_with(K), **options)


def test_the_commands(cli, tmp_path):
    table, saved = tmp_path / "table.csv", tmp_path / "saved.parquet"
    table.write_text(
        "a,b,age,n\n"
        + "".join(f"{i % 2},{i % 2},{20 + i % 2 * 30 + i // 2},3\n" for i in range(40))
    )
    code, out, _ = cli(
        "segment", table, "--k", 2, "--weight", "n", "-o", saved, "--format", "table"
    )
    assert (code, out.splitlines()[0]) == (0, "2 segments of 120 rows")
    _, out, _ = cli("assign", table, "--segments", saved, "--format", "json")
    assert len({(row["a"], row["segment"]) for row in json.loads(out)}) == 2
