"""What only large tables meet: a source that is read again, merged rows, and STIRR from pairs."""

import pytest
from cluster_helpers import connection_with, random_table

import sqlmine
from sqlmine import Error, Query


@pytest.fixture
def con(monkeypatch):
    monkeypatch.setattr("sqlmine.clusters.rereading._ROWS_WORTH_REREADING", 0)
    monkeypatch.setattr("sqlmine.clusters.table._ROWS_WORTH_MERGING", 0)
    con = connection_with(random_table(5) * 8, name="texts")
    con.execute("""create table t as
        select *, (hash(c0) % 3)::int as code, hash(c0, c1) % 1000 / 7 as price from texts""")
    return con


def names_of_steps(result):
    return {step.name for step in result.steps}


@pytest.mark.parametrize("miner", [sqlmine.cactus, sqlmine.segment, sqlmine.stirr])
def test_reading_a_table_again_gives_what_a_copy_does(con, miner):
    reread, copied = (
        miner(source, bins={"price": 3}, con=con) for source in ("t", Query("from t"))
    )
    assert "rows" in names_of_steps(copied) - names_of_steps(reread)
    assert reread.relation.fetchall() == copied.relation.fetchall() != []
    assert con.execute(reread.sql).fetchall() == reread.relation.fetchall()


def test_a_condition_that_may_differ_between_scans_is_read_once(con):
    found = sqlmine.cactus("t", where="random() < 0.9", con=con)
    assert "rows" in names_of_steps(found)


@pytest.mark.parametrize(
    "write",
    [
        "update t set c0 = 'new' where rowid = 1",
        "update t set code = (code + 1) % 3 where rowid = 1",
        "update t set code = 7 where rowid = 1",
        "insert into t (c0, code) values ('new', 0)",
    ],
)
def test_a_write_between_the_scans_is_refused(con, write, monkeypatch):
    step = sqlmine.engine.Run.step

    def after_writing(run, template, **context):
        if template.endswith("/tuples"):
            con.execute(write).fetchall()
        return step(run, template, **context)

    monkeypatch.setattr(sqlmine.engine.Run, "step", after_writing)
    with pytest.raises(Error, match="changed between two scans"):
        sqlmine.cactus("t", con=con)


@pytest.mark.parametrize(("combiner", "steps"), [("sum", {"pairs"}), ("product", set())])
def test_stirr_weighs_alike_by_every_way(con, monkeypatch, combiner, steps):
    con.execute("insert into texts (c0) values ('alone')")
    tuned = sqlmine.stirr("texts", combiner=combiner, max_iterations=5, con=con)
    monkeypatch.setattr("sqlmine.clusters.table._ROWS_WORTH_MERGING", 10**9)
    monkeypatch.setattr("sqlmine.clusters.stirr._MOST_COLUMNS_TO_PAIR", 0)
    plain = sqlmine.stirr("texts", combiner=combiner, max_iterations=5, con=con)
    assert names_of_steps(tuned) - names_of_steps(plain) >= {"merged", *steps}
    assert tuned.relation.fetchall() == plain.relation.fetchall()


@pytest.mark.parametrize("source", ["floats", Query("from floats")])
@pytest.mark.parametrize(("sql_type", "large"), [("double", "123456789"), ("float", "123456792")])
def test_a_float_is_one_value_however_it_prints(con, source, sql_type, large):
    con.execute(f"""create table floats as select n % 2 as b,
        ['0.0', '-0.0', '0.1', '{large}'][n % 4 + 1]::{sql_type} as a from range(40) as t(n)""")
    con.execute(f"""create table labels as select n % 2 as b,
        ['0', '0', '0.1', '{large}'][n % 4 + 1] as a from range(40) as t(n)""")
    found, expected = (sqlmine.stirr(each, bins=0, con=con) for each in (source, "labels"))
    assert found.relation.fetchall() == expected.relation.fetchall()
