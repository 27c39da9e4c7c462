"""The manual's models, built by dbt-duckdb."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from sqlmine import Baskets, apriori

from making import FIXTURES, ROOT

pytestmark = pytest.mark.slow

PROJECT = "name: shop\nprofile: shop\nflags:\n  send_anonymous_usage_stats: false\n"
PROFILE = "shop:\n  target: test\n  outputs:\n    test: {type: duckdb, path: shop.duckdb}\n"


@pytest.fixture
def build(tmp_path):
    """Build models from the seed order_lines; gives a connection to the warehouse."""
    dbt = shutil.which(os.environ.get("SQLMINE_DBT", "dbt"))
    if dbt is None:
        reason = "set SQLMINE_DBT to a dbt command whose environment has dbt-duckdb and sqlmine"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    def run(models):
        for name, text in {
            "dbt_project.yml": PROJECT,
            "profiles.yml": PROFILE,
            "seeds/order_lines.csv": (FIXTURES / "orders.csv").read_text(),
            **{f"models/{name}": text for name, text in models.items()},
        }.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        command = [dbt, "build", "--no-version-check"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return duckdb.connect(tmp_path / "shop.duckdb")

    return run


def test_the_python_model_of_the_manual(build):
    recipes = (ROOT / "docs" / "recipes.md").read_text()
    (model,) = re.findall(r"(?s)```python\n([^`]*def model\(.*?)```", recipes)
    with build({"rules.py": model}) as con:
        lines = Baskets.from_rows("order_lines", "order_id", "product", con=con)
        expected = apriori(lines, min_support=0.01).rules(min_confidence=0.5)
        assert con.table("rules").fetchall() == expected.relation.fetchall() != []


def test_the_sql_model_of_the_manual(build, tmp_path):
    """The model is written from a table with other rows than it is built on."""
    manual = (ROOT / "docs" / "plain-sql.md").read_text()
    (recipe,) = re.findall(r"(?s)```bash\n([^`]*models/rules\.sql.*?)```", manual)
    desk = tmp_path / "desk"
    desk.mkdir()
    with duckdb.connect(desk / "shop.duckdb") as con:
        con.execute("create table order_lines as select 1 as order_id, 'tea' as product")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", recipe], cwd=desk, env=os.environ | {"PATH": path}, check=True)
    model = (desk / "models" / "rules.sql").read_text()
    assert "from {{ ref('order_lines') }}" in model

    tags = "product not in ('{{ x }}', '{% y', '{#') and '{{ 1 }}' <> '1' -- {{"
    with duckdb.connect(desk / "shop.duckdb") as con:
        lines = Baskets.from_rows("order_lines", "order_id", "product", where=tags, con=con)
        items = apriori(lines, min_count=1, max_length=1, dry_run=True).plain_sql()
    items = items.replace("from order_lines", "from {{ ref('order_lines') }}")

    with build({"rules.sql": model, "items.sql": items}) as con:
        lines = Baskets.from_rows("order_lines", "order_id", "product", con=con)
        found = apriori(lines, min_support=0.01, max_length=3)
        expected = found.rules(min_confidence=0.5, max_consequent=1).relation
        columns = "antecedent[1], antecedent[2], consequent[1], count, confidence, lift"
        built = con.sql(
            "select antecedent_1, antecedent_2, consequent, count, confidence, lift from rules"
        )
        assert built.fetchall() == expected.select(columns).fetchall() != []
        assert len(con.table("items")) == len(con.sql("select distinct product from order_lines"))
