"""A script stops where new data would no longer be read as the user asked."""

import duckdb
import pytest

from sqlmine import Baskets, apriori


def script_of(baskets, dry_run=True):
    return apriori(baskets, min_count=1, max_length=1, dry_run=dry_run).sql


@pytest.mark.parametrize("other", [";", "\t", " "])
def test_a_script_of_lines_refuses_another_separator(other, con, tmp_path):
    file = tmp_path / "baskets.txt"
    file.write_text("green tea,jam\nblack tea\n")
    script = script_of(Baskets.from_lines(file))
    assert len(con.execute(script).fetchall()) == 3
    file.write_text(f"tea{other}jam\ntea{other}oil\n")
    with pytest.raises(duckdb.Error, match=f'look divided by "{other}"'):
        con.execute(script)


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize("in_file", [False, True])
@pytest.mark.parametrize("shape", [Baskets.from_flags, Baskets.from_columns])
def test_a_script_of_all_columns_refuses_a_new_one(shape, in_file, dry_run, con, tmp_path):
    file = tmp_path / "t.parquet"
    con.execute(f"create table t as select true as tea, true as jam; copy t to '{file}'")
    source = file if in_file else "t"
    of_all, of_one = (script_of(shape(source, named, con=con), dry_run) for named in (None, "tea"))
    assert len(con.execute(of_all).fetchall()) == 2
    con.execute(f"alter table t add oil boolean default true; copy t to '{file}'")
    assert len(con.execute(of_one).fetchall()) == 1
    with pytest.raises(duckdb.Error, match="A column was added"):
        con.execute(of_all)
