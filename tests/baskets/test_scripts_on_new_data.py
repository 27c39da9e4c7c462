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
