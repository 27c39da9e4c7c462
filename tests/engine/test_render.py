"""Names and values in SQL, which are written without sqlglot so that a command starts sooner."""

import random
import subprocess
import sys

import duckdb
import pytest
from markupsafe import Markup
from sqlglot import exp

from sqlmine.engine.render import finish, renderer

from making import ROOT

PIECES = [
    "'",
    '"',
    "\\",
    "\n",
    "\r",
    "\t",
    "--",
    "/*",
    "*/",
    "$$",
    "${",
    "{{",
    "%",
    ";",
    "é",
    "e",
    " ",
    *"`\0\a\xa0",
    "12",
]


def test_any_text_comes_back_from_duckdb_as_it_was():
    sql, rng, con = renderer("duckdb"), random.Random(0), duckdb.connect()
    for _ in range(300):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 6)))
        found = con.sql(finish(f"select {sql.literal(text)} as {sql.identifier(text)}"))
        assert (found.columns, found.fetchall()) == ([text], [(text,)])


@pytest.mark.slow
def test_any_text_comes_back_from_spark_as_it_was(spark):
    sql, rng = renderer("spark"), random.Random(0)
    texts = ["\x0012", *("".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(300))]
    names = [f"{at}{text}".replace("${", "") for at, text in enumerate(texts)]
    columns = map("{} as {}".format, map(sql.literal, texts), map(sql.identifier, names))
    found = spark.sql(finish("select " + ", ".join(columns)))
    assert (found.columns, list(found.first())) == (names, texts)


@pytest.mark.parametrize("dialect", ["duckdb", "spark"])
def test_a_subclass_of_str_is_written_as_its_text(dialect):
    sql, text = renderer(dialect), "it's <\"`>"
    assert sql.literal(Markup(text)) == sql.literal(text)
    assert sql.identifier(Markup(text)) == sql.identifier(text)


@pytest.mark.parametrize(
    "value", [None, True, False, 0, 1, -7, 2**70, 0.1, -2.5, 1e-9, 1e22, float("nan"), "", "it's"]
)
def test_a_value_is_written_as_sqlglot_writes_it(value):
    assert renderer("duckdb").literal(value) == exp.convert(value).sql("duckdb")


@pytest.mark.parametrize("command", ["affinities", "rules --min-support 0.1 --min-confidence 0.8"])
def test_a_first_command_does_not_load_sqlglot(command):
    script = "import sys, sqlmine.cli as c; assert c.main() == 0 and 'sqlglot' not in sys.modules"
    source = [ROOT / "fixtures" / "orders.csv", "--basket", "order_id", "--item", "product"]
    subprocess.run([sys.executable, "-c", script, *command.split(), *source], check=True)
