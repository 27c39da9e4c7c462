"""The manual's models, built by dbt-duckdb."""

import os
import re
import shutil
import subprocess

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
