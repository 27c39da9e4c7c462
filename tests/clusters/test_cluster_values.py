"""One value under several types and spellings, in clustering and in labelling."""

import pytest

import sqlmine
from sqlmine import Query


def labels(assignment):
    return [row[-1] for row in assignment.relation.fetchall()]


def csv(tmp_path, content, name="rows.csv"):
    (tmp_path / name).write_text(content)
    return tmp_path / name


@pytest.mark.parametrize("nearest", [False, True])
@pytest.mark.parametrize("sql_type", ["double", "decimal(5, 2)"])
def test_each_value_finds_its_own_spelling(tmp_path, sql_type, nearest):
    file = csv(tmp_path, "size,plan\n" + "1,a\n2.5,b\n" * 50)
    typed = Query(f"select size::{sql_type} as size, plan from read_csv('{file}')")
    for mined, labelled in [(file, typed), (typed, file)]:
        assert labels(sqlmine.cactus(mined).assign(labelled, nearest=nearest)) == [1, 2] * 50


def test_one_column_may_mix_spellings(tmp_path):
    found = sqlmine.cactus(csv(tmp_path, "size,plan\n" + "10,a\n2.5,b\n" * 50))
    mixed = found.assign(csv(tmp_path, "size,plan\n10,a\n10.0,a\n2.50,b\n1,a\n100,a\n", "new.csv"))
    assert labels(mixed) == [1, 1, 2, None, None]
    assert 'Values of "size" such as "10.0"' in mixed.notes[-1]


def test_spellings_that_the_clustered_table_kept_apart_stay_apart(tmp_path):
    file = csv(tmp_path, "version,plan\n" + "1.1,a\n2,b\n" * 50 + "1.10,a\n")
    sqlmine.cactus(file).write(tmp_path / "saved.parquet")
    loaded = sqlmine.Clusters.load(tmp_path / "saved.parquet")
    new = csv(tmp_path, "version,plan\n1.10,a\n2.0,b\n1.10,z\n", "new.csv")
    assert labels(loaded.assign(new)) == [None, 1, None]
    assert labels(loaded.assign(new, nearest=True)) == [2, 1, None]


def test_unreadable_values_of_a_binned_column_are_counted(tmp_path):
    file = csv(tmp_path, "price,k\n" + "".join(f"{i}.5,{'ab'[i > 49]}\n" for i in range(100)))
    found = sqlmine.cactus(file)
    new = found.assign(csv(tmp_path, 'price,k\n"1,5",a\n$3,a\n,a\nNaN,a\n3,a\n', "new.csv"))
    assert [label is None for label in labels(new)] == [True, True, True, True, False]
    assert '"price" has 2 values that no range can hold, such as "$3"' in new.notes[-1]
    assert not any("no range" in note for note in found.assign(file).notes)


@pytest.mark.parametrize("sql_type", ["double", "float"])
def test_whole_floats_cluster_as_integers_do(con, sql_type):
    def clustered(held):
        con.execute(
            f"create or replace table t as select nullif(i % 21, 0)::{held} as code, i::{held} as id, "
            "i % 21 % 2 as parity from range(420) as numbers (i)"
        )
        return sqlmine.cactus("t", con=con)

    whole = clustered("int")
    expected = (whole.columns, whole.relation.fetchall(), labels(whole.assign("t")), whole.notes)
    found = clustered(sql_type)
    assigned = found.assign("t")
    assert (found.columns, found.relation.fetchall(), labels(assigned), assigned.notes) == expected
    assert (found.columns, len(found)) == (["code", "parity"], 2)
    for count, predicate in found.relation.select("count, predicate").fetchall():
        assert con.sql(f"select count(*) from t where {predicate}").fetchall() == [(count,)]


def test_similarities_find_a_column_in_any_letter_case():
    found = sqlmine.cactus(Query("select i % 4 as x, i % 2 as y from range(200) as numbers (i)"))
    assert found.similarities_of("X").fetchall() == found.similarities_of("x").fetchall() != []
    with pytest.raises(sqlmine.Error, match='"z" was not clustered'):
        found.similarities_of("z")
