"""Names and values in SQL."""

import random

import duckdb
import pytest
from markupsafe import Markup

from sqlmine.engine.render import finish, renderer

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
